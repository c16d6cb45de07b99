#include "analysis/training_phases.h"

namespace loopscope::inline analysis {
namespace {

Purpose TrainingPhaseOf(Purpose purpose) {
  if (purpose == Purpose::kModule) return Purpose::kForward;
  return purpose >= Purpose::kForward && purpose <= Purpose::kDataLoading ? purpose
                                                                          : Purpose::kNone;
}

// A thread that prepares data in the background is not a phase of the step.
std::vector<bool> ThreadsThatDriveSteps(const Analysis& analysis) {
  const Trace& trace = analysis.trace();
  std::vector<bool> drives(trace.tracks.size());
  for (const Link& link : trace.launches.all()) {
    if (analysis.Kind(link.to) != SliceKind::kCopy) drives[trace.slices.track[link.from]] = true;
  }
  for (const TraceStep& step : analysis.steps()) {
    if (step.slice != kNoSlice) drives[trace.slices.track[step.slice]] = true;
  }
  return drives;
}

}  // namespace

std::vector<std::vector<PhaseRange>> FindTrainingPhases(const Analysis& analysis) {
  const Trace& trace = analysis.trace();
  const std::vector<bool> drives = ThreadsThatDriveSteps(analysis);
  std::vector<std::vector<PhaseRange>> phases(analysis.cycles().size());
  // The start of the first operator since the last range, or since the step began.
  std::vector<std::optional<int64_t>> loose_since(phases.size());
  for (const SliceId slice : trace.ids()) {
    const SliceKind kind = analysis.Kind(slice);
    if (!IsHostWork(kind) || !drives[trace.slices.track[slice]]) continue;
    std::vector<PhaseRange>& ranges = phases[analysis.CycleOf(slice)];
    std::optional<int64_t>& loose = loose_since[analysis.CycleOf(slice)];
    const TimeSpan span = SpanOf(trace, slice);
    if (!ranges.empty() && span.begin < ranges.back().span.end) continue;
    const Purpose phase = TrainingPhaseOf(trace.PurposeOf(slice));
    if (phase == Purpose::kNone) {
      if (trace.MarksStep(slice)) loose.reset();
      if (kind == SliceKind::kOperator && !loose) loose = span.begin;
      continue;
    }
    const Purpose before = ranges.empty() ? Purpose::kNone : ranges.back().purpose;
    // Autograd's operators each have the purpose, and the time between them is backward too.
    if (phase == Purpose::kBackward && before == phase && !loose && kind == SliceKind::kOperator) {
      ranges.back().span.end = span.end;
      continue;
    }
    if (phase == Purpose::kBackward && loose && before != Purpose::kForward)
      ranges.push_back({Purpose::kForward, {*loose, span.begin}});
    ranges.push_back({phase, span, kind == SliceKind::kAnnotation ? slice : kNoSlice});
    loose.reset();
  }
  return phases;
}

}  // namespace loopscope::inline analysis
