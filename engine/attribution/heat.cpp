#include "attribution/heat.h"

#include "analysis/line_diff.h"
#include "attribution/recording_times.h"

namespace loopscope::inline attribution {
namespace {

using StatementKey = std::pair<FrameId, int>;

size_t RowsOf(const Listing& listing) {
  return std::min(listing.frames.size(), listing.lines.size());
}

// Takes a row of the kernel's machine code.
double ShareOfRow(const KernelRecord& kernel, size_t row, const Attribution& times) {
  const std::span<const int64_t> samples = times.SamplesByRow(kernel);
  const size_t tree_node = times.loop_tree().OfCode(kernel.listings.back().frames[row]);
  if (tree_node == kNoTreeNode || row >= samples.size()) return 0;
  return times.Share(times[tree_node].ns_per_sample * static_cast<double>(samples[row]));
}

std::map<StatementKey, double> HeatOfStatements(const KernelRecord& kernel,
                                                const Attribution& times) {
  std::map<StatementKey, double> heat;
  if (!kernel.is_sampled()) return heat;
  const Listing& code = kernel.listings.back();
  for (size_t row = 0; row < RowsOf(code); ++row) {
    if (const double share = ShareOfRow(kernel, row, times); share > 0)
      heat[{code.frames[row], code.lines[row]}] += share;
  }
  return heat;
}

bool IsInsideCopyOfItself(const ProgramRecord& program, const FrameRecord& loop) {
  const FrameRecord* outer = program.Find(loop.parent);
  return outer != nullptr && !outer->loops.empty() && outer->file == loop.file &&
         outer->line == loop.line;
}

}  // namespace

std::map<int, double> HeatOfSource(const Record& record, const Attribution& times) {
  std::map<int, double> heat;
  std::map<int, double> heads;
  for (size_t index = 0; index < record.program.frames.size(); ++index) {
    const FrameRecord& frame = record.program.frames[index];
    // A runtime's node, with its functions and loops, is on the line of the node that has its time.
    if (record.run && record.run->is_on_runtime() && !frame.is_name_scope() &&
        frame.id != record.program.StartFrame())
      continue;
    const TreeNodeTime& time = times.OfFrame(index);
    const bool is_head = !frame.loops.empty() || frame.is_block() ||
                         times.loop_tree()[times.loop_tree().OfFrame(index)].repeats;
    if (time.calls > 0 || (frame.is_name_scope() && time.is_measured()) ||
        (is_head && time.samples > 0))
      (frame.callee != kNoFrame ? heat : heads)[frame.line] += times.Share(time.ns);
  }
  heat.merge(heads);  // A graph operator's kernels are on the line of their calls.
  if (!record.run) return heat;
  std::map<int, double> statements;
  for (const KernelRecord& kernel : record.run->kernels) {
    for (const auto& [statement, share] : HeatOfStatements(kernel, times))
      statements[statement.second] += share;
  }
  heat.merge(statements);  // A line that has a total keeps it.
  return heat;
}

std::map<int, double> HeatOfFile(const ProgramRecord& program, const Attribution& times, int file) {
  std::map<int, double> heat;
  for (size_t index = 0; index < program.frames.size(); ++index) {
    const FrameRecord& frame = program.frames[index];
    // Copies of a loop may call each other, or lie inside each other on one line.
    if (frame.file == file && !frame.loops.empty() && times.OfFrame(index).ns > 0 &&
        !IsInsideCopyOfItself(program, frame))
      heat[frame.line] = std::min(1.0, heat[frame.line] + times.Share(times.OfFrame(index).ns));
  }
  for (const auto& [line, ns] : times.recording()->lines) {
    if (line.file == file) heat[line.line] = std::max(heat[line.line], times.Share(ns));
  }
  return heat;
}

std::vector<double> HeatOfListing(const KernelRecord& kernel, const Listing& listing,
                                  const Attribution& times) {
  const std::vector<std::string_view> texts = SplitLines(listing.text);
  std::vector<double> heat(std::min(texts.size(), RowsOf(listing)));
  if (const RecordingTimes* recorded = times.recording()) {
    if (const auto rows = recorded->rows.find(kernel.frame); rows != recorded->rows.end()) {
      for (const auto& [row, ns] : rows->second) {
        if (row < std::ssize(heat)) heat[row] = times.Share(ns);
      }
    }
    return heat;
  }
  std::map<StatementKey, double> statements = HeatOfStatements(kernel, times);
  for (size_t row = 0; row < heat.size(); ++row) {
    if (kernel.is_sampled() && &listing == &kernel.listings.back()) {
      heat[row] = ShareOfRow(kernel, row, times);
      continue;
    }
    const StatementKey statement(listing.frames[row], listing.lines[row]);
    const size_t tree_node = times.loop_tree().IndexOf(statement.first);
    heat[row] = statements[statement];
    if (listing.language != language::kScript || tree_node == kNoTreeNode) continue;
    statements[statement] =
        0;  // Lowering makes several rows of a block, and its time is told once.
    if (texts[row].ends_with(':') &&
        (times.loop_tree()[tree_node].loop >= 0 || texts[row].starts_with("def ")))
      heat[row] = times.Share(times[tree_node].ns);
  }
  return heat;
}

}  // namespace loopscope::inline attribution
