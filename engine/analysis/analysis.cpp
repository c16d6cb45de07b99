#include "analysis/analysis.h"

#include <fmt/ranges.h>

#include "analysis/collective_matcher.h"
#include "analysis/gap_causes.h"
#include "analysis/statistics.h"
#include "support/error.h"
#include "support/parallel.h"
#include "trace/given_range.h"

namespace loopscope::inline analysis {

StepStatistics StatisticsOf(std::span<const TraceStep> steps) {
  std::vector<int64_t> times;
  TimeSplit sum;
  for (const TraceStep& step : steps) {
    if (!step.is_steady()) continue;
    times.push_back(step.span.length());
    sum += step.split;
  }
  const Spread<int64_t> spread = SpreadOf(times);
  return {std::ssize(times), spread.median, Percentile(times, 0.95),
          spread.min,        spread.max,    sum / std::ssize(times)};
}

Analysis::Analysis(const Trace& trace, const StepChoice& choice)
    : trace_(trace), choice_(choice), range_(RangeOf(GivenRange(trace, choice.from, choice.to))) {
  Together([this] { FindSteadySteps(); },
           [this] {
             graph_ = std::make_unique<DependencyGraph>(trace_, kinds_, ranks_, devices_);
             for (GpuDevice& device : devices_) ExplainGaps(trace_, *graph_, device);
           });
  if (ranks().size() > 1 && !devices_.empty()) graph_->JoinRanks(LastToCome(*this));
}

void Analysis::FindSteadySteps() {
  marked_ = FindSteps(trace_, kinds_, names_, ranks_, choice_);
  if (!marked_.steps.empty()) {
    step_of_ = work_.Measure(marked_);
    if (choice_.marker.empty() && work_.OnlyDispatch(marked_, step_of_)) {
      marked_ = StepList{.dispatching_marker = marked_.marker};
      step_of_.clear();
    }
  }
  ChoosePhase();
  KeepSteadySteps();
  has_steps_ = !steps_.empty();
  if (!has_steps_) {
    StepList whole = WholeRecordings();
    step_of_ = work_.Measure(whole);
    steps_ = std::move(whole.steps);
  }
  if (!steps_.empty())
    median_step_ = IndexOfMedian(steps_, [](const TraceStep& step) { return step.span.length(); });
  WeighTracks();
}

void Analysis::ChoosePhase() {
  std::vector<std::string> names;
  std::map<std::string, std::vector<TraceStep>> steps_of;
  for (const TraceStep& step : marked_.steps) {
    if (!step.is_steady() || !range_.Holds(step.span)) continue;
    if (!steps_of.contains(step.phase)) names.push_back(step.phase);
    steps_of[step.phase].push_back(step);
  }
  int64_t most_ns = -1;
  for (const std::string& name : names) {
    const StepStatistics steps = StatisticsOf(steps_of[name]);
    if (!name.empty()) phases_.push_back({name, steps});
    if (const int64_t ns = steps.count * steps.mean.total_ns(); ns > most_ns)
      std::tie(most_ns, phase_) = std::tie(ns, name);
  }
  if (choice_.phase.empty()) return;
  if (phases_.empty()) throw InputError("the steps of this trace have no phases");
  if (!steps_of.contains(choice_.phase))
    throw InputError("no step is of the phase '{}'. The trace has: {}", choice_.phase,
                     fmt::join(names, ", "));
  phase_ = choice_.phase;
}

void Analysis::KeepSteadySteps() {
  std::vector<int32_t> new_index;
  for (const TraceStep& step : marked_.steps) {
    const bool is_kept = step.is_steady() && step.phase == phase_ && range_.Holds(step.span);
    new_index.push_back(is_kept ? static_cast<int32_t>(steps_.size()) : -1);
    if (is_kept) steps_.push_back(step);
  }
  for (int32_t& step : step_of_) step = step >= 0 ? new_index[step] : -1;
  std::erase_if(marked_.steps, [this](const TraceStep& step) { return !range_.Holds(step.span); });
}

void Analysis::WeighTracks() {
  weight_of_track_.assign(trace_.tracks.size(), 1);
  for (const GpuDevice& device : devices_) {
    std::optional<TrackId> last;
    for (const auto& [launch, work] : device.work) {
      const TrackId track = trace_.slices.track[work];
      if (std::exchange(last, track) == track) continue;
      const std::vector<const GpuDevice*>& own = work_.DevicesOf(CycleOfTrack(track));
      weight_of_track_[track] =
          std::ranges::count(own, &device) > 0 ? 1 / static_cast<double>(own.size()) : 0;
    }
  }
}

const ShapeTable& Analysis::shapes() const {
  const std::scoped_lock lock(shapes_mutex_);
  return shapes_ ? *shapes_ : shapes_.emplace(trace_);
}

const Ownership& Analysis::ownership() const {
  const std::scoped_lock lock(ownership_mutex_);
  return ownership_ ? *ownership_ : ownership_.emplace(trace_);
}

SliceId Analysis::OperatorAround(SliceId launch) const {
  const SliceId around = trace_.OperatorAround(launch);
  if (around == kNoSlice || trace_.Frame(around) != kNoFrame) return kNoSlice;
  const bool is_step = !marked_.are_periods &&
                       std::ranges::binary_search(marked_.steps, around, {}, &TraceStep::slice);
  return is_step ? kNoSlice : around;
}

StepList Analysis::WholeRecordings() const {
  std::vector<std::optional<TimeSpan>> spans(cycles().size());
  for (const SliceId slice : trace_.ids()) {
    if (kinds_[slice] == SliceKind::kNoWork) continue;
    const TimeSpan own = SpanOf(trace_, slice);
    std::optional<TimeSpan>& span = spans[CycleOf(slice)];
    span = span ? TimeSpan{span->begin, std::max(span->end, own.end)} : own;
  }
  StepList list{.are_windows = true};
  for (uint32_t cycle = 0; const std::optional<TimeSpan>& span : spans) {
    if (span && span->Within(range_).length() >= 0)
      list.steps.push_back(
          {.rank = cycles()[cycle].rank, .cycle = cycle, .span = span->Within(range_)});
    ++cycle;
  }
  std::ranges::stable_sort(list.steps, {}, [](const TraceStep& step) { return step.span.begin; });
  return list;
}

}  // namespace loopscope::inline analysis
