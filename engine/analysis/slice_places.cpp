#include "analysis/slice_places.h"

#include <array>

namespace loopscope::inline analysis {

SlicePlaces::SlicePlaces(const Analysis& analysis)
    : analysis_(analysis), steps_of_cycle_(analysis.cycles().size()) {
  const std::vector<TraceStep>& steps = analysis.marked().steps;
  for (size_t step = 0; step < steps.size(); ++step)
    steps_of_cycle_[steps[step].cycle].push_back(step);
}

std::optional<size_t> SlicePlaces::StepOf(Link work) const {
  const StepList& marked = analysis_.marked();
  const SliceId timed = marked.are_windows ? work.to : work.from;
  if (const int32_t steady = analysis_.StepOf(work.to); steady >= 0 && analysis_.has_steps())
    return std::ranges::lower_bound(marked.steps, analysis_.steps()[steady].slice, {},
                                    &TraceStep::slice) -
           marked.steps.begin();
  if (timed == kNoSlice) return std::nullopt;
  const int64_t time = trace_.slices.start[timed];
  const auto span_of = [&](size_t step) {
    return marked.are_periods || marked.are_windows ? marked.steps[step].span
                                                    : SpanOf(trace_, marked.steps[step].slice);
  };
  const std::vector<size_t>& own = steps_of_cycle_[analysis_.CycleOf(work.to)];
  const auto after =
      std::ranges::partition_point(own, [&](size_t step) { return span_of(step).begin <= time; });
  if (after == own.begin() || span_of(after[-1]).end <= time) return std::nullopt;
  return after[-1];
}

Purpose SlicePlaces::TrainingPhaseOf(SliceId slice) const {
  const int64_t time = trace_.slices.start[slice];
  const std::vector<PhaseRange>& ranges = phases_[analysis_.CycleOf(slice)];
  const auto after = std::ranges::partition_point(
      ranges, [time](const PhaseRange& range) { return range.span.begin <= time; });
  return after != ranges.begin() && time < after[-1].span.end ? after[-1].purpose : Purpose::kNone;
}

const char* TrainingPhaseKey(Purpose phase) {
  constexpr std::array kKeys{"forward", "backward", "optimizer", "data_loading"};
  return kKeys.at(static_cast<size_t>(phase) - static_cast<size_t>(Purpose::kForward));
}

}  // namespace loopscope::inline analysis
