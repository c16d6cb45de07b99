#include "analysis/analysis.h"

#include <numeric>

#include "analysis/statistics.h"

namespace loopscope {
namespace {

// What a slice on the host counts as, in a rank that has no GPU.
SliceRole HostKind(const Trace& trace, SliceId slice, SliceRole role, bool has_operators) {
  const std::string& name = trace.Name(slice);
  if (name.starts_with("gloo:")) return SliceRole::kCommunication;
  const bool is_leaf = trace.slices.self[slice] == trace.slices.duration[slice];
  if (role != SliceRole::kOperator && (role != SliceRole::kAnnotation || !is_leaf || has_operators))
    return SliceRole::kNoWork;
  return name == "aten::copy_" || name.starts_with("Memcpy") || trace.Category(slice) == "layout"
             ? SliceRole::kCopy
             : SliceRole::kCompute;
}

}  // namespace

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
    : trace_(trace),
      marked_(FindSteps(trace, roles_, names_, ranks_, choice)),
      has_steps_(std::ranges::any_of(marked_.steps, &TraceStep::is_steady)) {
  if (!marked_.steps.empty()) {
    step_of_ = Assign(marked_.steps);
    if (!marked_.are_periods) ExtendToWork();
    Split(marked_.steps, step_of_);
  }
  if (!has_steps_) {
    steps_ = WholeRecordings();
    step_of_ = Assign(steps_);
    Split(steps_, step_of_);
    return;
  }
  std::vector<int32_t> steady;
  for (const TraceStep& step : marked_.steps) {
    steady.push_back(step.is_steady() ? static_cast<int32_t>(steps_.size()) : -1);
    if (step.is_steady()) steps_.push_back(step);
  }
  for (int32_t& step : step_of_) step = step >= 0 ? steady[step] : -1;
}

const ShapeTable& Analysis::shapes() const {
  const std::scoped_lock lock(shapes_mutex_);
  return shapes_ ? *shapes_ : shapes_.emplace(trace_);
}

size_t Analysis::MedianStep() const {
  std::vector<size_t> order(steps_.size());
  std::iota(order.begin(), order.end(), 0);
  const auto middle = order.begin() + std::ssize(order) / 2;
  std::ranges::nth_element(order, middle, {}, [this](size_t step) {
    return std::pair(steps_[step].span.length(), step);
  });
  return *middle;
}

SliceId Analysis::OperatorAround(SliceId launch) const {
  while (launch != kNoSlice && roles_[launch] > SliceRole::kAnnotation)
    launch = trace_.slices.parent[launch];
  if (launch == kNoSlice || trace_.Frame(launch) != kNoFrame) return kNoSlice;
  return !marked_.are_periods &&
                 std::ranges::binary_search(marked_.steps, launch, {}, &TraceStep::slice)
             ? kNoSlice
             : launch;
}

std::vector<TraceStep> Analysis::WholeRecordings() const {
  std::vector<std::optional<TimeSpan>> spans(ranks().size());
  for (SliceId slice = 0; slice < trace_.size(); ++slice) {
    if (roles_[slice] == SliceRole::kNoWork) continue;
    const TimeSpan own = SpanOf(trace_, slice);
    std::optional<TimeSpan>& span = spans[RankOf(slice)];
    span = span ? TimeSpan{span->begin, std::max(span->end, own.end)} : own;
  }
  std::vector<TraceStep> steps;
  for (uint32_t rank = 0; const std::optional<TimeSpan>& span : spans) {
    if (span) steps.push_back({.rank = rank, .span = *span});
    ++rank;
  }
  std::ranges::stable_sort(steps, {}, [](const TraceStep& step) { return step.span.begin; });
  return steps;
}

std::vector<int32_t> Analysis::Assign(const std::vector<TraceStep>& steps) const {
  std::vector<int32_t> step_of(trace_.size(), -1);
  std::vector<int32_t> latest(ranks().size(), -1);
  int32_t begun = 0;
  for (SliceId slice = 0; slice < trace_.size(); ++slice) {
    if (trace_.Has(slice, slice_flag::kNoStart | slice_flag::kStray)) continue;
    const int64_t start = trace_.slices.start[slice];
    for (; begun < std::ssize(steps) && steps[begun].span.begin <= start; ++begun)
      latest[steps[begun].rank] = begun;
    const auto holds = [&](int32_t step) {
      return step >= 0 && (start < steps[step].span.end || steps[step].slice == kNoSlice);
    };
    // Steps on different threads may overlap, and then each has what is nested in it.
    const SliceId parent = trace_.slices.parent[slice];
    int32_t step =
        parent != kNoSlice && holds(step_of[parent]) ? step_of[parent] : latest[RankOf(slice)];
    for (int32_t own = begun - 1; own >= 0 && steps[own].slice >= slice; --own) {
      if (steps[own].slice == slice) step = own;
    }
    // A frame that begins together with a step may still lie around it.
    if (holds(step) && (slice >= steps[step].slice || marked_.are_periods ||
                        trace_.slices.track[slice] != trace_.slices.track[steps[step].slice]))
      step_of[slice] = step;
  }
  if (!marked_.are_on_gpu) {
    for (const Link& link : trace_.launches.all()) step_of[link.to] = step_of[link.from];
  }
  return step_of;
}

// A host that only queues work says nothing of how long a step takes.
void Analysis::ExtendToWork() {
  std::vector<TraceStep> steps = marked_.steps;
  for (const Link& link : trace_.launches.all()) {
    if (const int32_t step = step_of_[link.to]; step >= 0)
      steps[step].span.end = std::max(steps[step].span.end, SpanOf(trace_, link.to).end);
  }
  std::vector<int64_t> reached(ranks().size(), kAllTime.begin);
  int64_t on_host = 0;
  int64_t with_work = 0;
  for (size_t index = 0; index < steps.size(); ++index) {
    TimeSpan& span = steps[index].span;
    span.begin = std::clamp(reached[steps[index].rank], span.begin, span.end);
    reached[steps[index].rank] = span.end;
    if (!steps[index].is_steady()) continue;
    on_host += marked_.steps[index].span.length();
    with_work += span.length();
  }
  marked_.end_with_work = with_work - on_host > on_host / 2;
  if (marked_.end_with_work) marked_.steps = std::move(steps);
}

void Analysis::Split(std::vector<TraceStep>& steps, const std::vector<int32_t>& step_of) const {
  std::vector<std::vector<const BusyTime*>> of_rank(ranks().size());
  for (const GpuDevice& device : devices_) {
    for (const uint32_t rank : device.ranks) of_rank[rank].push_back(&device.busy);
  }
  std::vector<BusyTime> hosts(ranks().size(), BusyTime(true));
  const bool needs_hosts = std::ranges::any_of(of_rank, &std::vector<const BusyTime*>::empty);
  const bool has_operators = std::ranges::find(roles_, SliceRole::kOperator) != roles_.end();
  for (SliceId slice = 0; needs_hosts && slice < trace_.size(); ++slice) {
    if (step_of[slice] < 0 || steps[step_of[slice]].slice == slice) continue;
    if (const SliceRole kind = HostKind(trace_, slice, roles_[slice], has_operators);
        kind != SliceRole::kNoWork)
      hosts[RankOf(slice)].Add(kind, SpanOf(trace_, slice));
  }
  for (TraceStep& step : steps) {
    if (of_rank[step.rank].empty()) of_rank[step.rank].push_back(&hosts[step.rank]);
    for (const BusyTime* busy : of_rank[step.rank]) step.split += busy->Split(step.span);
    step.split = step.split / std::ssize(of_rank[step.rank]);
  }
}

}  // namespace loopscope
