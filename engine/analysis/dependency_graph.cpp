#include "analysis/dependency_graph.h"

#include <numeric>

namespace loopscope::inline analysis {

DependencyGraph::DependencyGraph(const Trace& trace, const std::vector<SliceKind>& kinds,
                                 const RankMap& ranks, const std::vector<GpuDevice>& devices)
    : trace_(trace),
      ranks_(ranks),
      work_of_stream_(trace.tracks.size()),
      waits_of_thread_(trace.tracks.size()),
      handed_over_(trace.tracks.size()),
      caller_of_(trace.tracks.size()),
      device_of_track_(trace.tracks.size()),
      work_of_device_(devices.size()),
      devices_of_cycle_(ranks.cycles.size()) {
  std::iota(caller_of_.begin(), caller_of_.end(), 0);
  if (devices.empty()) return;
  const auto end_of = [&](SliceId slice) { return SpanOf(trace, slice).end; };
  for (size_t index = 0; index < devices.size(); ++index) {
    std::vector<SliceId>& by_end = work_of_device_[index];
    by_end.reserve(devices[index].work.size());
    for (const auto& [launch, work] : devices[index].work) {
      work_of_stream_[trace.slices.track[work]].push_back(work);
      device_of_track_[trace.slices.track[work]] = index;
      by_end.push_back(work);
    }
    if (!std::ranges::is_sorted(by_end, {}, end_of)) std::ranges::stable_sort(by_end, {}, end_of);
    index_of_device_.emplace_back(by_end, end_of);
    for (const uint32_t cycle : devices[index].cycles) devices_of_cycle_[cycle].push_back(index);
  }
  for (const std::vector<SliceId>& work : work_of_stream_)
    index_of_stream_.emplace_back(work, std::identity());
  FindWaits(kinds);
  FindHandOvers(kinds);
}

void DependencyGraph::FindWaits(const std::vector<SliceKind>& kinds) {
  for (const SliceId slice : trace_.ids()) {
    if (kinds[slice] != SliceKind::kRuntime) continue;
    // A copy has blocked if it is over before its call is.
    const auto is_over = [&](const Link& copy) { return trace_.End(copy.to) <= trace_.End(slice); };
    const Purpose purpose = trace_.PurposeOf(slice);
    if (purpose == Purpose::kSynchronising ||
        (purpose == Purpose::kCopying && std::ranges::any_of(trace_.launches.From(slice), is_over)))
      waits_of_thread_[trace_.slices.track[slice]].push_back(slice);
  }
  for (std::vector<SliceId>& waits : waits_of_thread_)
    std::ranges::stable_sort(waits, {}, [this](SliceId wait) { return trace_.End(wait); });
}

// The caller is the thread of a process that runs most operators outside backward passes. It has
// handed over for as long as another thread runs a backward pass and it starts no operator itself.
void DependencyGraph::FindHandOvers(const std::vector<SliceKind>& kinds) {
  const auto is_call = [&](SliceId slice) {
    return kinds[slice] == SliceKind::kOperator || kinds[slice] == SliceKind::kRuntime;
  };
  std::vector<int64_t> backward_until(trace_.tracks.size(), kAllTime.begin);
  std::vector<int64_t> other_calls(trace_.tracks.size());
  std::vector<SliceId> events;  // Outermost backward slices, and calls outside those.
  for (const SliceId slice : trace_.ids()) {
    const TrackId track = trace_.slices.track[slice];
    if (!IsHostWork(kinds[slice]) || trace_.slices.start[slice] < backward_until[track]) continue;
    const bool is_backward = trace_.PurposeOf(slice) == Purpose::kBackward;
    if (is_backward) backward_until[track] = trace_.End(slice);
    if (!is_backward && is_call(slice)) ++other_calls[track];
    if (is_backward || is_call(slice)) events.push_back(slice);
  }
  std::vector<std::optional<TrackId>> caller(trace_.processes.size());
  for (TrackId track = 0; track < other_calls.size(); ++track) {
    std::optional<TrackId>& best = caller[trace_.tracks[track].process];
    if (other_calls[track] > (best ? other_calls[*best] : 0)) best = track;
  }
  std::vector<bool> is_open(trace_.tracks.size());
  for (const SliceId slice : events) {
    const TrackId track = trace_.slices.track[slice];
    const TrackId main = caller[trace_.ProcessOf(slice)].value_or(track);
    if (track == main) is_open[main] = false;
    if (track == main || trace_.PurposeOf(slice) != Purpose::kBackward) continue;
    std::vector<ThreadPiece>& pieces = handed_over_[main];
    const TimeSpan span = SpanOf(trace_, slice);
    const bool overlaps = !pieces.empty() && span.begin < pieces.back().span.end;
    if (is_open[main] && pieces.back().track == track) {
      pieces.back().span.end = span.end;
    } else if (!overlaps) {
      pieces.push_back({track, span, slice});
      is_open[main] = true;
      caller_of_[track] = main;
    }
  }
}

SliceId DependencyGraph::LastEnded(size_t device, int64_t time, SliceId before) const {
  const std::vector<SliceId>& by_end = work_of_device_[device];
  const SliceId* work = std::to_address(
      std::ranges::partition_point(index_of_device_[device].Near(by_end, time),
                                   [&](SliceId one) { return SpanOf(trace_, one).end <= time; }));
  while (work != by_end.data()) {
    if (*--work < before) return *work;
  }
  return kNoSlice;
}

int64_t DependencyGraph::LaunchedAt(Link work) const {
  int64_t time = SpanOf(trace_, work.from).end;
  // A framework may pass the launch on to a thread of its runtime.
  for (const Link& relay : trace_.flows.To(work.to)) {
    if (IsHostWork(trace_.Kind(relay.from))) time = std::max(time, SpanOf(trace_, relay.from).end);
  }
  return time;
}

std::vector<Dependency> DependencyGraph::BeforeStart(SliceId work) const {
  using enum Dependency::Kind;
  const TrackId stream = trace_.slices.track[work];
  const int64_t start = trace_.slices.start[work];
  constexpr size_t kUsualDependencies = 4;
  std::vector<Dependency> all;
  all.reserve(kUsualDependencies);
  // Neighbours may overlap a little, and what ends after the work starts was ready by then.
  const auto add = [&](Dependency::Kind kind, SliceId on) {
    if (on != kNoSlice && on < work)
      all.push_back({kind, on, std::min(SpanOf(trace_, on).end, start)});
  };
  const std::vector<SliceId>& order = work_of_stream_[stream];
  const SliceId* own =
      std::to_address(std::ranges::lower_bound(index_of_stream_[stream].Near(order, work), work));
  if (own != order.data()) add(kStreamOrder, own[-1]);
  if (const SliceId launch = trace_.LaunchOf(work); launch != kNoSlice) {
    // A call that blocks until its work is done had launched it when it began.
    const int64_t returned = LaunchedAt({launch, work});
    all.push_back({kLaunch, launch,
                   returned <= start ? returned : std::min(trace_.slices.start[launch], start)});
  }
  const auto recorded = std::ranges::equal_range(trace_.meaning.waits, work, {}, &Wait::slice);
  for (const Wait& wait : recorded) {
    if (IsDeviceWork(trace_.Kind(wait.awaited)) && !trace_.Has(wait.awaited, slice_flag::kSuspect))
      add(kEvent, wait.awaited);
  }
  const SliceId other =
      recorded.empty() ? LastEnded(device_of_track_[stream], start, work) : kNoSlice;
  if (other != kNoSlice && trace_.slices.track[other] != stream &&
      start - SpanOf(trace_, other).end <= kLongestStartNanos)
    add(kLikelyEvent, other);
  if (std::ranges::all_of(
          all, [start](const Dependency& one) { return start - one.ready > kLongestStartNanos; }))
    add(kOtherDevice, AwaitedOnOtherDevice(work));
  return all;
}

// On a device that runs short kernels, one has always just ended. So the end of a kernel is taken
// for the cause only if the kernel is long, or if the waiting work is a copy.
SliceId DependencyGraph::AwaitedOnOtherDevice(SliceId work) const {
  const TrackId stream = trace_.slices.track[work];
  const int64_t start = trace_.slices.start[work];
  for (const size_t device : devices_of_cycle_[ranks_.cycle_of_track[stream]]) {
    if (device == device_of_track_[stream]) continue;
    const SliceId other = LastEnded(device, start, work);
    if (other == kNoSlice || start - SpanOf(trace_, other).end > kLongestStartNanos) continue;
    if (trace_.Kind(other) == SliceKind::kCopy || trace_.Kind(work) == SliceKind::kCopy ||
        trace_.slices.duration[other] >= 10 * kLongestStartNanos)
      return other;
  }
  return kNoSlice;
}

// Work on another stream may end in between by chance, so a guess must be clearly later.
int64_t DependencyGraph::Lateness(const Dependency& dependency) {
  constexpr int64_t kBackToBackNanos = 10'000;
  return dependency.ready -
         (dependency.kind == Dependency::Kind::kLikelyEvent ? kBackToBackNanos : 0);
}

std::optional<Dependency> DependencyGraph::LastBeforeStart(SliceId work) const {
  const std::vector<Dependency> all = BeforeStart(work);
  if (all.empty()) return std::nullopt;
  return std::ranges::max(all, {}, Lateness);
}

std::optional<Dependency> DependencyGraph::BeforeEnd(SliceId slice) const {
  const TimeSpan span = SpanOf(trace_, slice);
  if (trace_.Has(slice, slice_flag::kOnDevice)) {
    for (const Link& peer : last_to_come_.From(slice)) {
      // If the peer starts outside this part, the two clocks cannot be compared.
      const int64_t came = trace_.slices.start[peer.to];
      if (came > span.begin && came < span.end)
        return Dependency{Dependency::Kind::kCollective, peer.to, came};
    }
    return std::nullopt;
  }
  SliceId awaited = kNoSlice;
  if (const Wait* wait = RowOf(trace_.meaning.waits, slice);
      wait != nullptr && IsDeviceWork(trace_.Kind(wait->awaited)) &&
      SpanOf(trace_, wait->awaited).end <= span.end) {
    awaited = wait->awaited;
  } else {
    for (const size_t device :
         devices_of_cycle_[ranks_.cycle_of_track[trace_.slices.track[slice]]]) {
      const SliceId work = LastEnded(device, span.end, trace_.size());
      if (work != kNoSlice && (awaited == kNoSlice || trace_.End(work) > trace_.End(awaited)))
        awaited = work;
    }
  }
  if (awaited == kNoSlice || SpanOf(trace_, awaited).end <= span.begin) return std::nullopt;
  return Dependency{Dependency::Kind::kSync, awaited, SpanOf(trace_, awaited).end};
}

std::span<const SliceId> DependencyGraph::WaitsUntil(TrackId thread, int64_t time) const {
  const std::vector<SliceId>& waits = waits_of_thread_[thread];
  return {waits.begin(), std::ranges::partition_point(
                             waits, [&](SliceId wait) { return trace_.End(wait) <= time; })};
}

ThreadPiece DependencyGraph::PieceUntil(TrackId thread, int64_t time) const {
  const TrackId caller = caller_of_[thread];
  const std::vector<ThreadPiece>& pieces = handed_over_[caller];
  const auto after = std::ranges::partition_point(
      pieces, [time](const ThreadPiece& piece) { return piece.span.begin < time; });
  if (after == pieces.begin()) return {caller, {kAllTime.begin, time}};
  const ThreadPiece& last = *std::prev(after);
  if (last.span.end < time) return {caller, {last.span.end, time}};
  // With several devices, several threads run one backward pass side by side.
  return {thread != caller ? thread : last.track, {last.span.begin, time}, last.first};
}

}  // namespace loopscope::inline analysis
