#include "cli/loop_report.h"

#include "analysis/statistics.h"
#include "cli/cuda_report.h"
#include "cli/table.h"
#include "cli/usage.h"
#include "document/loop_text.h"
#include "record/record_file.h"

namespace loopscope::gui {
namespace {

const std::string& FunctionOf(const Record& record, const LoopTree& loop_tree, size_t tree_node) {
  return record.program.frames[loop_tree[loop_tree[tree_node].function].frame].function;
}

// The number of loops around a tree node.
int DepthOf(const LoopTree& loop_tree, size_t tree_node) {
  int depth = 0;
  while ((tree_node = loop_tree[tree_node].parent) != kNoTreeNode) depth += loop_tree[tree_node].repeats ? 1 : 0;
  return depth;
}

void AddChange(Json& row, const std::vector<std::optional<Change>>& changes, size_t tree_node) {
  if (changes.empty()) return;
  const std::optional<Change>& change = changes[tree_node];
  row["change"] = change ? Json{{"before_ns", change->before_ns},
                                {"after_ns", change->after_ns},
                                {"noise_ns", change->noise_ns},
                                {"exceeds_noise", change->ExceedsNoise()}}
                         : Json();
}

}  // namespace

Json LoopsJson(const Record& record, const Attribution& times,
               const std::vector<std::optional<Change>>& changes) {
  Json rows = Json::array();
  for (const LoopTime& loop : times.loops()) {
    const LoopTreeNode& tree_node = times.loop_tree()[loop.tree_node];
    if (tree_node.function == kNoTreeNode) continue;  // Only a damaged file has such a loop.
    const FrameRecord& frame = record.program.frames[tree_node.frame];
    const TreeNodeTime& time = times[loop.tree_node];
    const bool is_gone = loop.facts.fate == LoopFate::kRemoved && time.samples == 0;
    // Nothing divides the time of a kernel that has no sample in the range.
    const bool is_unknown = times.is_of_range() && times[tree_node.function].samples == 0;
    const auto share = [&](int64_t samples) {
      return is_gone || is_unknown
                 ? Json()
                 : Json(static_cast<double>(samples) /
                        static_cast<double>(std::max<int64_t>(times.samples(), 1)));
    };
    const auto [low, high] = ConfidenceInterval(time.samples, times.samples());
    Json row{{"frame", frame.id},
             {"id", tree_node.id},
             {"function", FunctionOf(record, times.loop_tree(), loop.tree_node)},
             {"file", record.program.path},
             {"line", frame.line},
             {"depth", DepthOf(times.loop_tree(), loop.tree_node)},
             {"var", frame.loops[tree_node.loop].var},
             {"kind", frame.loops[tree_node.loop].kind},
             {"fate", ToString(loop.facts.fate)},
             {"share", share(time.samples)},
             {"self_share", share(time.self_samples)},
             {"share_low", low},
             {"share_high", high},
             {"samples", time.samples},
             {"wall_share", times.Share(time.ns)},
             {"total_ns", time.ns},
             {"self_ns", time.self_ns},
             {"thread_ns", time.thread_ns},
             {"trips", loop.Trips()},
             {"iterations", loop.facts.iterations},
             {"ns_per_iteration", time.thread_ns > 0 && std::isfinite(loop.facts.iterations)
                                      ? time.thread_ns / loop.facts.iterations
                                      : NAN},
             {"vector_bits", time.vector_bits},
             {"flops", loop.facts.flops},
             {"bytes", loop.facts.bytes}};
    for (const char* key : {"wall_share", "total_ns", "self_ns", "thread_ns"}) {
      if (is_unknown) row[key] = nullptr;
    }
    if (loop.parallel)
      row["parallel"] = {{"wall_ns", time.ns},
                         {"thread_ns", time.thread_ns},
                         {"workers", loop.parallel->workers},
                         {"imbalance", loop.Imbalance()}};
    AddChange(row, changes, loop.tree_node);
    rows.push_back(std::move(row));
  }
  return rows;
}

Json KernelsJson(const Record& record, const Attribution& times,
                 const std::vector<std::optional<Change>>& changes) {
  Json rows = Json::array();
  if (!record.run) return rows;
  for (const KernelRecord& kernel : record.run->kernels) {
    const size_t tree_node = times.loop_tree().IndexOf(kernel.frame);
    Json row{{"name", kernel.name},         {"frame", kernel.frame},
             {"total_ns", times[tree_node].ns}, {"samples", times[tree_node].samples},
             {"flops", kernel.flops},       {"tensor_bytes", kernel.tensor_bytes}};
    if (!kernel.launches.empty()) row["launches"] = LaunchesJson(kernel);
    AddChange(row, changes, tree_node);
    rows.push_back(std::move(row));
  }
  return rows;
}

void PrintLoops(const Record& record, const Attribution& times,
                const std::vector<std::optional<Change>>& changes) {
  constexpr size_t kFewLoops = 30;
  constexpr double kLeastShare = 0.01;
  const LoopTree& loop_tree = times.loop_tree();
  std::vector<size_t> loops;
  for (size_t tree_node = 0; tree_node < loop_tree.size(); ++tree_node) {
    if (times.HasRow(tree_node) && loop_tree[tree_node].function != kNoTreeNode) loops.push_back(tree_node);
  }
  if (loops.empty()) return;
  QList<QStringList> rows{
      {Cli::tr("Loop"), Cli::tr("Line"), Cli::tr("Total"), Cli::tr("Self"), Cli::tr("Share"),
       Cli::tr("95%"), changes.empty() ? QString() : Cli::tr("Change"), Cli::tr("Trips"),
       Cli::tr("Iteration"), Cli::tr("Vectors"), Cli::tr("Est. rate"), Cli::tr("Notes")}};
  const auto add = [&](size_t tree_node, const QString& label) {
    const LoopText text(times, tree_node);
    rows.append({label, QString::number(record.program.frames[loop_tree[tree_node].frame].line),
                 text.Total(), text.Self(), text.Share(), text.Margin(),
                 changes.empty() ? QString() : LoopText::Short(changes[tree_node]), text.Trips(),
                 text.PerIteration(), text.Vectors(), text.Rate(), text.Notes()});
  };
  std::vector<size_t> around;  // The function, and then the loops.
  int left_out = 0;
  for (const size_t loop : loops) {
    if (loops.size() > kFewLoops && times.Share(times[loop].ns) < kLeastShare) {
      ++left_out;
      continue;
    }
    while (!around.empty() && !loop_tree.Holds(around.back(), loop)) around.pop_back();
    if (around.empty())
      add(around.emplace_back(loop_tree[loop].function), ToQt(FunctionOf(record, loop_tree, loop)));
    add(loop, QString(2 * std::ssize(around), u' ') + ToQt(LabelOf(record.program, loop_tree[loop])));
    around.push_back(loop);
  }
  Print({});
  PrintTable("lrrrrrrrrrrl", rows);
  if (left_out > 0) Print(Cli::tr("Loops under 1% each, which --json has too: %1").arg(left_out));
}

}  // namespace loopscope::gui
