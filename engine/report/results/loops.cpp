#include "report/results/loops.h"

#include <algorithm>
#include <cmath>

#include "analysis/statistics.h"
#include "record/record_file.h"
#include "report/results/diagnosis.h"
#include "report/results/loop_text.h"
#include "report/results/program.h"

namespace loopscope::report {
namespace {

Fields ChangeData(const LoopChanges& changes, size_t node) {
  if (changes.empty()) return {};
  const std::optional<Change>& change = changes[node];
  if (!change) return {{"change", nullptr}};
  return Under("change", {{"before_ns", change->before_ns},
                          {"after_ns", change->after_ns},
                          {"noise_ns", change->noise_ns},
                          {"exceeds_noise", change->ExceedsNoise()}});
}

class LoopTable {
 public:
  LoopTable(const Record& record, const Attribution& times, const LoopChanges& changes,
            bool shows_changes)
      : record_(record),
        program_(record.program),
        times_(times),
        tree_(times.loop_tree()),
        changes_(changes),
        shows_changes_(shows_changes && !changes.empty()) {}

  void AddTo(Report& report) const {
    constexpr int64_t kFewLoops = 30;
    constexpr double kLeastShare = 0.01;
    // Only a damaged file has a loop outside any function.
    const auto has_row = [this](size_t node) {
      return times_.HasRow(node) && tree_[node].function != kNoTreeNode;
    };
    int64_t rows = 0;
    for (size_t node = 0; node < tree_.size(); ++node) rows += has_row(node) ? 1 : 0;

    Table table{.key = "loops", .layout = Table::Layout::kWhole};
    std::vector<size_t> around;  // The function, and then the loops.
    int left_out = 0;
    for (size_t node = 0; node < tree_.size(); ++node) {
      const LoopTime* loop = tree_[node].function != kNoTreeNode ? times_.LoopAt(node) : nullptr;
      const bool is_small = rows > kFewLoops && times_.Share(times_[node].ns) < kLeastShare;
      left_out += has_row(node) && is_small ? 1 : 0;
      if (!has_row(node) || is_small) {
        if (loop != nullptr) table.Add(Data(*loop), {.audience = Audience::kPrograms});
        continue;
      }
      while (!around.empty() && !tree_.Holds(around.back(), node)) around.pop_back();
      if (around.empty()) {
        around.push_back(tree_[node].function);
        table.Add(Shown(around[0], FunctionOf(node)),
                  {{.frame = tree_[around[0]].id}, 0, Audience::kPeople});
      }
      table.Add(
          Shown(node, LabelOf(program_, tree_[node])) + (loop != nullptr ? Data(*loop) : Fields()),
          {{.frame = tree_[node].id},
           static_cast<int>(around.size()),
           loop != nullptr ? Audience::kAll : Audience::kPeople});
      around.push_back(node);
    }
    report.Add(std::move(table));
    if (left_out > 0)
      report.AddLine(Tr("Loops under 1% each, which --json has too: %1").Arg(left_out));
  }

 private:
  const std::string& FunctionOf(size_t node) const {
    return program_.frames[tree_[tree_[node].function].frame].function;
  }

  int LoopsAround(size_t node) const {
    int depth = 0;
    while ((node = tree_[node].parent) != kNoTreeNode) depth += tree_[node].repeats ? 1 : 0;
    return depth;
  }

  // People get bounds and margins where programs get the counts that those come from.
  Fields Shown(size_t node, const std::string& label) const {
    const LoopText text(times_, node);
    return {{Tr("Loop"), label},
            {Tr("Line"), program_.frames[tree_[node].frame].line},
            {Tr("Total"), Value::Figure(text.Total())},
            {Tr("Self"), Value::Figure(text.Self())},
            {Tr("Share"), Value::Figure(text.Share())},
            {Tr("95%"), Value::Figure(text.Margin())},
            {shows_changes_ ? Tr("Change") : Message(),
             shows_changes_ ? Value::Figure(LoopText::Short(changes_[node])) : Value()},
            {Tr("Trips"), Value::Figure(text.Trips())},
            {Tr("Iteration"), Value::Figure(text.PerIteration())},
            {Tr("Vectors"), Value::Figure(text.Vectors())},
            {Tr("Est. rate"), Value::Figure(text.Rate())},
            {Tr("Notes"), Join({AdviceKindsOn(record_, tree_[node].id), text.Notes()}, "; ")}};
  }

  Fields Data(const LoopTime& loop) const {
    const LoopTreeNode& node = tree_[loop.tree_node];
    const FrameRecord& frame = program_.frames[node.frame];
    const TreeNodeTime& time = times_[loop.tree_node];
    const bool is_gone = loop.facts.fate == LoopFate::kRemoved && time.samples == 0;
    // Nothing divides the time of a kernel that has no sample in the range.
    const bool is_unknown = times_.is_of_range() && times_[node.function].samples == 0;
    const auto known = [&](double number) { return is_unknown ? nullptr : Value(number); };
    const auto share = [&](int64_t samples) {
      return is_gone || is_unknown ? nullptr : Value::Share(samples, times_.samples());
    };
    const auto [low, high] = ConfidenceInterval(time.samples, times_.samples());
    const bool has_iterations = time.thread_ns > 0 && std::isfinite(loop.facts.iterations);
    Fields fields{{"frame", frame.id},
                  {"id", node.id},
                  {"function", FunctionOf(loop.tree_node)},
                  {"file", program_.path},
                  {"line", frame.line},
                  {"depth", LoopsAround(loop.tree_node)},
                  {"var", frame.loops[node.loop].var},
                  {"kind", frame.loops[node.loop].kind},
                  {"fate", ToString(loop.facts.fate)},
                  {"share", share(time.samples)},
                  {"self_share", share(time.self_samples)},
                  {"share_low", low},
                  {"share_high", high},
                  {"samples", time.samples},
                  {"wall_share", known(times_.Share(time.ns))},
                  {"total_ns", known(time.ns)},
                  {"self_ns", known(time.self_ns)},
                  {"thread_ns", known(time.thread_ns)},
                  {"trips", loop.Trips()},
                  {"iterations", loop.facts.iterations},
                  {"ns_per_iteration",
                   has_iterations ? Value(time.thread_ns / loop.facts.iterations) : nullptr},
                  {"vector_bits", time.vector_bits},
                  {"flops", loop.facts.flops},
                  {"bytes", loop.facts.bytes}};
    if (loop.parallel) {
      fields = fields + Under("parallel", {{"wall_ns", time.ns},
                                           {"thread_ns", time.thread_ns},
                                           {"workers", loop.parallel->workers},
                                           {"imbalance", loop.Imbalance()}});
    }
    return fields + LoopDiagnosis(record_, times_, loop.tree_node).ToData() +
           ChangeData(changes_, loop.tree_node);
  }

  const Record& record_;
  const ProgramRecord& program_;
  const Attribution& times_;
  const LoopTree& tree_;
  const LoopChanges& changes_;
  bool shows_changes_;
};

}  // namespace

void AddLoops(const Record& record, const Attribution& times, const LoopChanges& changes,
              bool shows_changes, Report& report) {
  LoopTable(record, times, changes, shows_changes).AddTo(report);
}

Table KernelData(const RunInfo& run, const Attribution& times, const LoopChanges& changes) {
  Table table{.key = "kernels"};
  for (const KernelRecord& kernel : run.kernels) {
    const size_t node = times.loop_tree().IndexOf(kernel.frame);
    table.Add(Fields{{"name", kernel.name},
                     {"frame", kernel.frame},
                     {"total_ns", times[node].ns},
                     {"samples", times[node].samples},
                     {"flops", kernel.flops},
                     {"tensor_bytes", kernel.tensor_bytes},
                     {"traffic_bytes", kernel.traffic_bytes},
                     {"launches", kernel.launches.empty() ? Value() : LaunchTable(kernel)}} +
              ChangeData(changes, node));
  }
  return table;
}

Table FunctionData(const RunInfo& run, const Attribution& times) {
  std::vector<std::pair<int64_t, std::string>> functions;
  for (const KernelRecord& kernel : run.kernels) {
    const size_t node = times.loop_tree().IndexOf(kernel.frame);
    if (node != kNoTreeNode && times[node].samples > 0)
      functions.emplace_back(times[node].samples, kernel.name);
  }
  std::ranges::sort(functions, std::greater());
  Table table{.key = "functions"};
  for (const auto& [samples, name] : functions) {
    table.Add({{"name", name},
               {"module", nullptr},  // Generated code is in no file.
               {"self_share", Value::Share(samples, times.samples())}});
  }
  return table;
}

void AddRuntimeFunctions(const Record& record, const Attribution& times, Report& report) {
  using Counts = std::map<std::string, int64_t>;
  const auto hottest = [](const Counts& counts) {
    std::vector<std::pair<std::string, int64_t>> sorted(counts.begin(), counts.end());
    std::ranges::stable_sort(sorted, std::greater(), [](const auto& one) { return one.second; });
    return sorted;
  };
  Counts of_functions;
  Counts of_operators;
  std::map<std::string, Counts> by_operator;
  std::map<std::string, std::string> modules;
  for (size_t index = 0; const FrameRecord& frame : record.program.frames) {
    const int64_t samples = times.OfFrame(index++).samples;
    const FrameRecord* node = record.program.Find(frame.parent);
    if (frame.type_key == runtime_frame::kNode)
      of_operators[frame.PropertyValue("op_type")] += samples;
    if (frame.type_key != runtime_frame::kFunction || node == nullptr) continue;
    of_functions[frame.label] += samples;
    by_operator[node->PropertyValue("op_type")][frame.label] += samples;
    modules[frame.label] = frame.PropertyValue("module");
  }
  Table functions{.key = "functions"};
  for (const auto& [name, samples] : hottest(of_functions))
    functions.Add({{"name", name},
                   {"module", modules[name]},
                   {"self_share", Value::Share(samples, times.samples())}});
  Table operators{.key = "operators"};
  for (const auto& [op, samples] : hottest(of_operators)) {
    std::vector<std::string> names;
    for (const auto& [name, count] : hottest(by_operator[op])) names.push_back(name);
    if (samples > 0)
      operators.Add({{"name", Tr("Operator"), op},
                     {"share", Tr("Share"), Value::Share(samples, times.samples())},
                     {"functions", Tr("Functions"),
                      Value::Data(names).ShownAs(Join({names.begin(), names.end()}))}});
  }
  report.Set({{"functions", std::move(functions)}});
  report.Add(std::move(operators));
}

}  // namespace loopscope::report
