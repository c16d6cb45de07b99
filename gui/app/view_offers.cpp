#include "app/view_offers.h"

#include "app/layouts.h"
#include "attribution/roofline.h"
#include "report/results/run_facts.h"

namespace loopscope::gui::offer {
namespace {

bool HasListing(const Document& document, std::string_view language) {
  return std::ranges::any_of(document.record().kernels(), [language](const KernelRecord& kernel) {
    return std::ranges::count(kernel.listings, language, &Listing::language) > 0;
  });
}

bool HasSlicesFor(const Document& document, Purpose purpose) {
  const std::vector<Purpose>& purposes = document.trace().slices.purpose;
  return std::ranges::find(purposes, purpose) != purposes.end();
}

bool LacksOperators(const Record& record) {
  return Holds<OpenedRecording>(record) && !record.trace.has_traced_work();
}

}  // namespace

bool IsOpen(const Document& document) { return !document.title().isEmpty(); }

bool HasFacts(const Document& document) { return !report::FactsOf(document.record()).empty(); }

bool HasSelection(const Document& document) { return !document.selection().current().empty(); }

bool HasMarks(const Document& document) { return !document.view().marks.empty(); }

bool HasProgram(const Document& document) { return document.record().has_program(); }

bool HasBuilderEvents(const Document& document) {
  return !document.record().program.builder_events.empty();
}

bool HasDataflow(const Document& document) { return !document.record().program.dataflow.empty(); }

bool HasLoweredIr(const Document& document) {
  return !document.record().pipeline.empty() || HasListing(document, language::kScript);
}

bool HasLlvmIr(const Document& document) { return HasListing(document, language::kLlvm); }

bool HasAssembly(const Document& document) { return HasListing(document, language::kAssembly); }

bool HasCuda(const Document& document) {
  return Holds<OpenedCompilation>(document.record()) || HasListing(document, language::kCuda);
}

bool HasSelectedTensors(const Document& document) {
  const Record& record = document.record();
  return document.selection().current().frame != kNoFrame &&
         (!record.program.constants.empty() || (record.run && !record.run->tensors.empty()));
}

bool HasLoopTimes(const Document& document) { return document.snapshot().has_loop_times(); }

bool HasRoofline(const Document& document) {
  return !RooflinePoints(document.record(), document.times()).empty();
}

bool HasAdvice(const Document& document) { return !document.record().advice().empty(); }

bool HasSchedule(const Document& document) {
  const ScheduleController& schedules = document.schedules();
  return !schedules.edits().empty() || schedules.is_tuning() || schedules.tuning();
}

bool HasTrials(const Document& document) {
  const std::optional<RunInfo>& run = document.record().run;
  return run && !run->trials.empty();
}

bool HasProfile(const Document& document) { return Holds<OpenedModelProfile>(document.record()); }

bool IsTimedModel(const Document& document) {
  const Record& record = document.record();
  return (HasProfile(document) || Holds<OpenedRun>(record)) &&
         record.program.HasFrameOf(FrameKind::kOperator);
}

bool HasRecordedOperators(const Document& document) {
  return Holds<OpenedRecording>(document.record()) && HasWork(document);
}

bool HasTimeline(const Document& document) {
  return !document.trace().tracks.empty() ||
         (LayoutKindFor(document, false) == LayoutKind::kTrace && !document.snapshot().has_times());
}

bool HasWork(const Document& document) {
  return document.trace().size() > 0 && !LacksOperators(document.record());
}

bool HasTotals(const Document& document) { return HasWork(document) || HasTable(document); }

bool HasTable(const Document& document) { return !document.trace().tables.empty(); }

bool HasStacks(const Document& document) {
  return document.trace().size() > 0 || document.snapshot().has_stacks();
}

bool HasSampledStacks(const Document& document) { return document.trace().is_of_stacks(); }

bool HasGpu(const Document& document) {
  return std::ranges::any_of(document.trace().tracks,
                             [](const Track& track) { return track.device.has_value(); });
}

bool HasClassifiedWork(const Document& document) {
  const std::vector<SliceKind>& kinds = document.trace().slices.kind;
  return HasGpu(document) || std::ranges::find(kinds, SliceKind::kOperator) != kinds.end();
}

bool HasRanks(const Document& document) { return RankMap(document.trace()).ranks.size() > 1; }

bool HasMemory(const Document& document) {
  return document.trace().is_of_snapshots() || HasSlicesFor(document, Purpose::kAllocatorEvent);
}

bool HasModules(const Document& document) { return HasSlicesFor(document, Purpose::kModule); }

bool CanCompare(const Document& document) {
  const ComparisonModel& comparison = document.comparison();
  return comparison.can_compare() && !comparison.baseline().has_stacks() &&
         !LacksOperators(document.record()) && !LacksOperators(comparison.baseline().record());
}

bool HasSecondTimeline(const Document& document) {
  const ComparisonModel& comparison = document.comparison();
  return comparison.prediction() ||
         (comparison.can_compare() && comparison.baseline().record().trace.size() > 0);
}

bool HasLoopChanges(const Document& document) { return document.comparison().has_two_recordings(); }

bool HasStackChanges(const Document& document) { return document.comparison().has_two_profiles(); }

}  // namespace loopscope::gui::offer
