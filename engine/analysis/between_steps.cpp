#include "analysis/between_steps.h"

namespace loopscope::inline analysis {
namespace {

bool RecordsHostWork(const Analysis& analysis, TimeSpan span, TrackId thread) {
  const Trace& trace = analysis.trace();
  const std::vector<int64_t>& starts = trace.slices.start;
  for (auto slice =
           static_cast<SliceId>(std::ranges::lower_bound(starts, span.begin) - starts.begin());
       slice < trace.size() && starts[slice] < span.end; ++slice) {
    if (trace.slices.track[slice] == thread && IsHostWork(analysis.Kind(slice))) return true;
  }
  return false;
}

// Before a prefill, a server may have been waiting for a request. Before any other batch, running
// requests were waiting for it. A runtime that marks its own steps says nothing about its caller.
bool IsPartOfTheLoop(const Analysis& analysis, const TraceStep& step, TimeSpan pause) {
  const Trace& trace = analysis.trace();
  if (StepPhase::IsOfServing(step.phase)) return step.phase != StepPhase::kPrefill;
  if (trace.PurposeOf(step.slice) == Purpose::kTimedRepeat) return false;
  return !trace.MarksStep(step.slice) ||
         RecordsHostWork(analysis, pause, trace.slices.track[step.slice]);
}

// The largest cost is named if it has a third of the time, with its likes on other ranks.
void NameLargestCost(const Analysis& analysis, const BetweenSteps& between, Finding& finding) {
  const Trace& trace = analysis.trace();
  std::vector<ThreadTimes> times(trace.tracks.size());
  double all_ns = 0;
  for (const auto& [span, step] : between.pauses) {
    times[trace.slices.track[step]].first.Add(span, 1);
    all_ns += static_cast<double>(span.length());
  }
  const std::vector<HostCost> costs = FindHostCosts(analysis, std::move(times));
  const auto name_of = [&](SliceId slice) {
    return slice != kNoSlice ? analysis.names().Of(slice) : "";
  };
  double named_ns = 0;
  for (const HostCost& cost : costs) {
    if (cost.activity == costs[0].activity && name_of(cost.slice) == name_of(costs[0].slice))
      named_ns += cost.ns();
  }
  if (3 * named_ns < all_ns) return;
  finding.activity = costs[0].activity;
  finding.subject = name_of(costs[0].slice);
  if (finding.activity == HostActivity::kPython) finding.detail = name_of(costs[0].detail);
}

}  // namespace

BetweenSteps MeasureBetweenSteps(const Analysis& analysis) {
  BetweenSteps between;
  if (analysis.marked().are_periods) return between;
  std::vector<std::optional<int64_t>> reached(analysis.cycles().size());
  int64_t steps = 0;
  for (const TraceStep& step : analysis.marked().steps) {
    const std::optional<int64_t> last_end = reached[step.cycle];
    reached[step.cycle] = std::max(last_end.value_or(step.span.end), step.span.end);
    if (!last_end || !step.is_steady() || step.phase != analysis.phase()) continue;
    ++steps;
    const TimeSpan pause{*last_end, step.span.begin};
    if (pause.length() <= 0 || !IsPartOfTheLoop(analysis, step, pause)) continue;
    between.pauses.push_back({pause, step.slice});
    between.mean_ns += static_cast<double>(pause.length());
  }
  between.mean_ns /= static_cast<double>(std::max<int64_t>(steps, 1));
  return between;
}

std::optional<Finding> FindTimeBetweenSteps(const Analysis& analysis) {
  constexpr double kLeastShare = 0.05;
  const BetweenSteps between = MeasureBetweenSteps(analysis);
  const auto step_ns = static_cast<double>(StatisticsOf(analysis.steps()).mean.total_ns());
  if (between.mean_ns <= kLeastShare * step_ns) return std::nullopt;
  const BetweenSteps::Pause longest = std::ranges::max(
      between.pauses, {}, [](const BetweenSteps::Pause& pause) { return pause.span.length(); });
  Finding finding{.kind = Finding::Kind::kBetweenSteps,
                  .ns = between.mean_ns,
                  .gain_ns = between.mean_ns,
                  .slice = longest.step,
                  .span = longest.span};
  for (const BetweenSteps::Pause& pause : between.pauses) finding.slices.push_back(pause.step);
  NameLargestCost(analysis, between, finding);
  return finding;
}

}  // namespace loopscope::inline analysis
