#include "report/results/recording_loops.h"

#include <fmt/ranges.h>

#include <ranges>

#include "report/results/diagnosis.h"
#include "report/results/loop_text.h"
#include "report/results/recording_facts.h"
#include "report/results/recording_operators.h"
#include "support/text.h"

namespace loopscope::report {
namespace {

constexpr double kLeastRecordedShare = 0.01;

class RecordedLoopTable {
 public:
  RecordedLoopTable(const OpenedRecording& opened, const Attribution& times)
      : opened_(opened), times_(times), tree_(times.loop_tree()) {}

  Table Functions() const {
    const std::vector<RecordingTimes::Own>& own = times_.recording()->own;
    std::vector<size_t> functions = HotFunctions(times_);
    std::ranges::stable_sort(functions, std::greater(), [&](size_t node) { return own[node].ns; });
    Table table{.key = "functions"};
    for (const size_t node : functions) {
      table.Add({{"name", FrameAt(node).function},
                 {"module", FrameAt(tree_[node].parent).label},
                 {"self_share", Value::Fraction(times_.Share(own[node].ns))},
                 {"share", Value::Fraction(times_.Share(times_[node].ns))},
                 {"samples", own[node].samples},
                 {"self_ns", Value::Time(own[node].ns)}});
    }
    return table;
  }

  // People get the functions that take a hundredth of the time themselves, and such loops in them.
  Table Loops() const {
    Table table{.key = "loops", .when_empty = Tr("No function has a hundredth of the samples.")};
    for (const size_t function : HotFunctions(times_)) {
      double self_ns = 0;
      for (size_t node = function; node < tree_[function].end; ++node)
        self_ns += times_[node].self_ns;
      const bool is_shown = times_.Share(std::max(self_ns, times_.recording()->own[function].ns)) >=
                            kLeastRecordedShare;
      if (is_shown)
        table.Add(Shown(function), {{.frame = tree_[function].id}, 0, Audience::kPeople});
      std::vector<size_t> around;
      for (size_t node = function; node < tree_[function].end; ++node) {
        if (!times_.HasRow(node)) continue;
        while (!around.empty() && !tree_.Holds(around.back(), node)) around.pop_back();
        const auto depth = static_cast<int>(around.size());
        const bool is_large = is_shown && times_.Share(times_[node].ns) >= kLeastRecordedShare;
        table.Add(Shown(node) + Data(node, depth),
                  {{.frame = tree_[node].id},
                   depth + 1,
                   is_large ? Audience::kAll : Audience::kPrograms});
        around.push_back(node);
      }
    }
    return table;
  }

 private:
  const FrameRecord& FrameAt(size_t node) const {
    return opened_.program.frames[tree_[node].frame];
  }

  Fields Shown(size_t node) const {
    const LoopText text(times_, node);
    return {{Tr("Loop"), Value::Name(FrameAt(node).label)},
            {Tr("Total"), Value::Figure(text.Total())},
            {Tr("Self"), Value::Figure(text.Self())},
            {Tr("Share"), Value::Figure(text.Share())},
            {Tr("95%"), Value::Figure(text.Margin())},
            {Tr("Vectors"), Value::Figure(text.Vectors())},
            {Tr("Notes"), RecordedNodeNotes(opened_, times_, node)}};
  }

  Fields Data(size_t node, int depth) const {
    const FrameRecord& frame = FrameAt(node);
    const Recording::Loop& loop = *opened_.recording.LoopOf(frame.id);
    const TreeNodeTime& time = times_[node];
    const size_t function = tree_[node].function;
    return {{"id", tree_[node].id},
            {"function", FrameAt(function).function},
            {"module", FrameAt(tree_[function].parent).label},
            {"file", frame.file >= 0 ? Value(opened_.recording.files[frame.file].path) : nullptr},
            {"line", frame.line > 0 ? Value(frame.line) : nullptr},
            {"inlined_from", Value::TextOrNull(loop.inlined_from)},
            {"address", loop.address},
            {"label", frame.label},
            {"depth", depth},
            {"share", Value::Fraction(times_.Share(time.ns))},
            {"self_share", Value::Fraction(times_.Share(time.self_ns))},
            {"share_low", times_.Share(time.low_ns)},
            {"share_high", times_.Share(time.high_ns)},
            {"samples", time.samples},
            {"total_ns", Value::Time(time.ns)},
            {"self_ns", Value::Time(time.self_ns)},
            {"vector_bits", time.vector_bits},
            {"versions", loop.versions},
            {"calls", Value::Data(loop.calls)},
            {"waiting", loop.is_waiting}};
  }

  const OpenedRecording& opened_;
  const Attribution& times_;
  const LoopTree& tree_;
};

}  // namespace

Message RecordedNodeNotes(const OpenedRecording& opened, const Attribution& times,
                          size_t tree_node) {
  constexpr size_t kCallsShown = 3;
  constexpr size_t kLongestText = 50;
  const LoopTree& tree = times.loop_tree();
  const FrameRecord& frame = opened.program.frames[tree[tree_node].frame];
  const Recording::Loop* loop = opened.recording.LoopOf(frame.id);
  if (loop == nullptr) {
    if (tree[tree_node].function != tree_node) return {};
    double charged_elsewhere = times.recording()->own[tree_node].ns;
    for (size_t node = tree_node; node < tree[tree_node].end; ++node)
      charged_elsewhere -= times[node].self_ns;
    return Join(
        {opened.program.frames[tree[tree[tree_node].parent].frame].label,
         2 * charged_elsewhere > times[tree_node].ns ? Tr("charged to the loops that call it")
                                                     : Message()},
        "; ");
  }
  Messages notes{loop->is_waiting ? Tr("waiting", "of a loop that spins") : Message(),
                 Abbreviate(opened.recording.TextOf(frame.file, frame.line), kLongestText)};
  if (loop->versions > 1) notes.push_back(Tr("%n version(s)", loop->versions));
  Messages calls;
  for (const std::string& name : loop->calls | std::views::take(kCallsShown))
    calls.emplace_back(Abbreviate(name, kLongestText));
  if (loop->calls.size() > kCallsShown) calls.emplace_back("…");
  if (!calls.empty()) notes.push_back(Tr("calls %1").Arg(Join(calls)));
  return Join(notes, "; ");
}

Report RecordingLoopsReport(const OpenedRecording& opened, const Attribution& times) {
  const Recording& recording = opened.recording;
  const RecordingTimes& sums = *times.recording();
  Report report;
  report.Set({{"command", Value::Data(recording.command)},
              {"method", recording.method},
              {"why_not_perf", Value::TextOrNull(recording.why_not_perf)},
              {"ending", Value::TextOrNull(recording.ending)},
              {"samples", sums.all.samples},
              {"lost_samples", opened.samples.lost},
              {"threads", opened.samples.threads.size()},
              {"whole_ns", Value::Time(sums.all.ns)},
              {"system_ns", recording.system_ns},
              {"waiting_share", Value::Fraction(times.Share(sums.waiting_ns))},
              {"unassigned_ns", Value::Time(sums.operators->unassigned_ns)},
              {"cut_stack_share", Value::Fraction(times.Share(sums.cut_ns))},
              {"clock_error_ns", recording.clock_error_ns},
              {"notes", Table()}});
  report.Say(sums.choice.is_all() ? RecordingHeadline(opened)
                                  : ChosenSamplesText(opened.trace, sums));
  report.AddLine(RecordingMethod(recording));
  for (const Message& caveat : RecordingCaveats(opened)) report.Say(caveat, "notes[]");
  const RecordedLoopTable tables(opened, times);
  report.Add(tables.Functions());
  Table loops = tables.Loops();
  if (sums.all.samples == 0) loops.when_empty = {};
  report.Add(std::move(loops));
  report.Say(StackCaveat(times));
  report.Add(NativeOperatorTable(opened, times, "operators"));
  report.Say(WorkerCaveat(times));
  // It is of the whole recording.
  AddAdvice(sums.choice.is_all() ? recording.advice : std::span<const Advice>(),
            opened.program.path, report);
  return report;
}

}  // namespace loopscope::report
