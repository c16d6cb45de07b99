#include "analysis/step_work.h"

namespace loopscope::inline analysis {
namespace {

// What a slice on the host counts as, in a rank that has no device.
SliceKind HostKind(const Trace& trace, SliceId slice, SliceKind kind, bool has_operators) {
  const Purpose purpose = trace.PurposeOf(slice);
  if (kind > SliceKind::kAnnotation) return SliceKind::kNoWork;
  if (purpose == Purpose::kCollective) return SliceKind::kCommunication;
  if (purpose == Purpose::kCopying) return SliceKind::kCopy;
  const bool is_leaf = trace.slices.self[slice] == trace.slices.duration[slice];
  const bool is_work = kind == SliceKind::kOperator || purpose == Purpose::kCompiledRegion ||
                       (is_leaf && !has_operators && purpose != Purpose::kDataLoading);
  return is_work ? SliceKind::kCompute : SliceKind::kNoWork;
}

}  // namespace

StepWork::StepWork(const Trace& trace, const std::vector<SliceKind>& kinds, const RankMap& ranks,
                   const std::vector<GpuDevice>& devices)
    : trace_(trace),
      kinds_(kinds),
      ranks_(ranks),
      devices_(devices),
      of_cycle_(ranks.cycles.size()) {
  for (const GpuDevice& device : devices) {
    for (const uint32_t cycle : device.cycles) of_cycle_[cycle].push_back(&device);
  }
}

std::vector<int32_t> StepWork::Measure(StepList& list) {
  std::vector<int32_t> step_of = AssignByTime(list);
  std::vector<OwnWork> own;
  if (!list.are_windows) {
    list.share_outside = AssignByLaunch(step_of);
    MarkIncomplete(list.steps, step_of);
    own = TotalOwnWork(list.steps, step_of);
    FitToWork(list, own);
  }
  FindHostTime(list.steps, step_of);
  for (size_t index = 0; index < list.steps.size(); ++index) {
    TraceStep& step = list.steps[index];
    const std::vector<const GpuDevice*>& devices = of_cycle_[step.cycle];
    if (devices.empty()) {
      step.split = hosts_[step.cycle].Split(step.span);
    } else if (list.are_windows) {
      for (const GpuDevice* device : devices) step.split += device->busy.Split(step.span);
      step.split = step.split / std::ssize(devices);
    } else {
      step.split = own[index].split;
      step.split.idle_ns = step.span.length() - step.split.busy_ns();
    }
  }
  return step_of;
}

// Very short steps leave nearly all work for later. Steps that the host fills with other things
// end while their work is still running, which a step that waits for its result never does.
bool StepWork::OnlyDispatch(const StepList& list, const std::vector<int32_t>& step_of) const {
  if (!devices_.empty() || list.are_periods) return false;
  std::vector<bool> has_steps(trace_.tracks.size());
  int64_t steps_ns = 0;
  for (const TraceStep& step : list.steps) {
    has_steps[trace_.slices.track[step.slice]] = true;
    steps_ns += step.span.length();
  }
  std::vector<Coverage> workers(ranks_.cycles.size());
  int64_t all_ns = 0;
  int64_t workers_ns = 0;
  int64_t outside_ns = 0;
  for (const SliceId slice : trace_.ids()) {
    if (HostKind(trace_, slice, kinds_[slice], true) != SliceKind::kCompute) continue;
    const TrackId track = trace_.slices.track[slice];
    all_ns += trace_.slices.self[slice];
    if (has_steps[track]) continue;
    workers[ranks_.cycle_of_track[track]].Add(SpanOf(trace_, slice));
    workers_ns += trace_.slices.self[slice];
    if (step_of[slice] < 0 || trace_.End(slice) > list.steps[step_of[slice]].span.end)
      outside_ns += trace_.slices.self[slice];
  }
  if (outside_ns > all_ns / 5 * 4 && outside_ns / 2 > steps_ns) return true;
  // If several threads run steps, the work at the end of one may be another's.
  if (workers_ns <= all_ns / 20 * 19 || std::ranges::count(has_steps, true) > std::ssize(workers))
    return false;
  const int64_t unfinished = std::ranges::count_if(list.steps, [&](const TraceStep& step) {
    return workers[step.cycle].Within({step.span.end - 1, step.span.end + 1}) == 2;
  });
  return 3 * unfinished > std::ssize(list.steps);
}

std::vector<int32_t> StepWork::AssignByTime(const StepList& list) const {
  const std::vector<TraceStep>& steps = list.steps;
  std::vector<int32_t> step_of(trace_.size(), -1);
  std::vector<int32_t> latest(ranks_.cycles.size(), -1);
  int32_t begun = 0;
  for (const SliceId slice : trace_.ids()) {
    if (trace_.Has(slice, slice_flag::kNoStart | slice_flag::kStray)) continue;
    const int64_t start = trace_.slices.start[slice];
    for (; begun < std::ssize(steps) && steps[begun].span.begin <= start; ++begun)
      latest[steps[begun].cycle] = begun;
    // A whole recording also has what takes no time at its very end.
    const auto holds = [&](int32_t step) {
      return step >= 0 && start < steps[step].span.end + (steps[step].slice == kNoSlice ? 1 : 0);
    };
    // Steps on different threads may overlap, and then each has what is nested in it.
    const SliceId parent = trace_.slices.parent[slice];
    int32_t step = parent != kNoSlice && holds(step_of[parent])
                       ? step_of[parent]
                       : latest[ranks_.cycle_of_track[trace_.slices.track[slice]]];
    for (int32_t own = begun - 1; own >= 0 && steps[own].slice >= slice; --own) {
      if (steps[own].slice == slice) step = own;
    }
    // A frame that begins together with a step may still lie around it.
    if (holds(step) && (slice >= steps[step].slice || list.are_periods ||
                        trace_.slices.track[slice] != trace_.slices.track[steps[step].slice]))
      step_of[slice] = step;
  }
  return step_of;
}

// Work without a launch keeps the step of its time, unless it was queued before the recording. It
// was if it comes before all launched work on its stream, or on its device if the stream has none.
// Returns the share of the other work's time that is in no step.
double StepWork::AssignByLaunch(std::vector<int32_t>& step_of) const {
  std::vector<SliceId> first_launched(trace_.tracks.size(), kNoSlice);
  double all_ns = 0;
  double outside_ns = 0;
  for (const GpuDevice& device : devices_) {
    SliceId first_of_device = kNoSlice;
    for (const auto& [launch, work] : device.work) {
      if (launch == kNoSlice) continue;
      step_of[work] = step_of[launch];
      SliceId& first = first_launched[trace_.slices.track[work]];
      if (first == kNoSlice) first = work;
      if (first_of_device == kNoSlice) first_of_device = work;
    }
    for (const auto& [launch, work] : device.work) {
      const SliceId first = std::max(first_of_device, first_launched[trace_.slices.track[work]]);
      if (launch == kNoSlice && device.records_launches && work < first) {
        step_of[work] = -1;
        continue;
      }
      all_ns += static_cast<double>(trace_.slices.duration[work]);
      if (step_of[work] < 0) outside_ns += static_cast<double>(trace_.slices.duration[work]);
    }
  }
  return all_ns > 0 ? outside_ns / all_ns : 0;
}

void StepWork::MarkIncomplete(std::vector<TraceStep>& steps,
                              const std::vector<int32_t>& step_of) const {
  constexpr int64_t kLaunchesForEachLost = 10;
  if (trace_.lost_launches.empty() &&
      FindProblem(trace_.problems, ProblemKind::kImpossibleDurations) == nullptr)
    return;
  std::vector<int64_t> launched(steps.size());
  std::vector<int64_t> lost(steps.size());
  for (const Link& link : trace_.launches.all()) {
    if (step_of[link.from] < 0) continue;
    ++launched[step_of[link.from]];
    steps[step_of[link.from]].is_incomplete |= trace_.Has(link.to, slice_flag::kSuspect);
  }
  for (const SliceId launch : trace_.lost_launches) {
    const int32_t step = step_of[launch];
    if (step < 0) continue;
    steps[step].is_incomplete |= trace_.PurposeOf(launch) == Purpose::kReplaying ||
                                 ++lost[step] * kLaunchesForEachLost > launched[step];
  }
  // Incomplete steps are still better than none, and the trace's problems qualify them.
  if (std::ranges::none_of(steps, &TraceStep::is_steady)) {
    for (TraceStep& step : steps) step.is_incomplete = false;
  }
}

std::vector<StepWork::OwnWork> StepWork::TotalOwnWork(const std::vector<TraceStep>& steps,
                                                      const std::vector<int32_t>& step_of) const {
  std::vector<OwnWork> own(steps.size());
  for (const GpuDevice& device : devices_) {
    std::map<int32_t, BusyTime> busy_of_step;
    auto busy = busy_of_step.end();
    std::vector<SliceId> last_of_step(steps.size());
    for (const Link& link : device.work) {
      if (step_of[link.to] >= 0) last_of_step[step_of[link.to]] = link.to;
    }
    int64_t free = device.IsBusyBeforeRecording(trace_) ? device.span.begin : kAllTime.begin;
    for (const auto& [launch, work] : device.work) {
      const TimeSpan span = SpanOf(trace_, work);
      const int32_t step = step_of[work];
      if (step < 0) free = std::max(free, span.end);
      if (step < 0 || std::ranges::count(device.cycles, steps[step].cycle) == 0) continue;
      if (busy == busy_of_step.end() || busy->first != step) {
        bool is_first = false;
        std::tie(busy, is_first) = busy_of_step.try_emplace(step);
        if (is_first) own[step].free = std::max(own[step].free, std::min(free, span.begin));
      }
      busy->second.Add(kinds_[work], span);
      own[step].end = std::max(own[step].end, span.end);
      if (work != last_of_step[step]) continue;
      const TimeSplit split = busy->second.Split(device.span);
      busy_of_step.erase(std::exchange(busy, busy_of_step.end()));
      own[step].split += {split.compute_ns, split.copy_ns, split.communication_ns, 0,
                          split.hidden_communication_ns};
      own[step].longest_busy_ns = std::max(own[step].longest_busy_ns, split.busy_ns());
    }
  }
  for (size_t step = 0; step < steps.size(); ++step)
    own[step].split = own[step].split / std::ssize(of_cycle_[steps[step].cycle]);
  return own;
}

// A host that only queues work says nothing of how long a step takes. On the device, a step begins
// when the work before it has ended, and ends with its own. Those times replace the host's if they
// are clearly longer, or if a step's work would not fit into its time on the host.
void StepWork::FitToWork(StepList& list, const std::vector<OwnWork>& own) const {
  constexpr int64_t kClearlyLonger = 10;  // By a tenth.
  std::vector<TimeSpan> spans;
  spans.reserve(own.size());
  std::vector<int64_t> reached(ranks_.cycles.size(), kAllTime.begin);
  int64_t on_host = 0;
  int64_t on_device = 0;
  bool all_fit = true;
  for (size_t index = 0; index < own.size(); ++index) {
    const TraceStep& step = list.steps[index];
    const int64_t end = std::max(step.span.end, own[index].end);
    const int64_t begin = std::max({step.span.begin, reached[step.cycle], own[index].free});
    spans.push_back({std::min(begin, end - own[index].longest_busy_ns), end});
    reached[step.cycle] = std::max(reached[step.cycle], end);
    if (!step.is_steady() || of_cycle_[step.cycle].empty()) continue;
    on_host += step.span.length();
    on_device += spans.back().length();
    all_fit = all_fit && own[index].longest_busy_ns <= step.span.length();
  }
  list.end_with_work = !all_fit || on_device - on_host > on_host / kClearlyLonger;
  for (size_t index = 0; index < own.size(); ++index) {
    TraceStep& step = list.steps[index];
    const bool fits = own[index].longest_busy_ns <= step.span.length();
    if (of_cycle_[step.cycle].empty() || (fits && !list.end_with_work)) continue;
    step.span = spans[index];
  }
}

void StepWork::FindHostTime(const std::vector<TraceStep>& steps,
                            const std::vector<int32_t>& step_of) {
  hosts_.assign(ranks_.cycles.size(), BusyTime(true));
  if (std::ranges::none_of(of_cycle_, &std::vector<const GpuDevice*>::empty)) return;
  const bool has_operators = std::ranges::find(kinds_, SliceKind::kOperator) != kinds_.end();
  for (const SliceId slice : trace_.ids()) {
    if (step_of[slice] < 0 || steps[step_of[slice]].slice == slice) continue;
    const SliceKind kind = HostKind(trace_, slice, kinds_[slice], has_operators);
    if (kind != SliceKind::kNoWork)
      hosts_[steps[step_of[slice]].cycle].Add(kind, SpanOf(trace_, slice));
  }
}

}  // namespace loopscope::inline analysis
