#include "trace/linker.h"

#include <algorithm>
#include <limits>

#include "support/parallel.h"
#include "trace/track_order.h"

namespace loopscope::inline trace {
namespace {

// The slice that a flow event means. Where none is around it, that is the last before a start
// or the first after any other event.
SliceId BoundSlice(const Trace& trace, const Linker::FlowPoint& point) {
  SliceId around = kNoSlice;
  SliceId before = kNoSlice;
  SliceId next = std::numeric_limits<SliceId>::max();
  // Ids are in order of time, so the lanes can be searched without a look at their slices.
  const auto first_later = static_cast<SliceId>(
      std::ranges::upper_bound(trace.slices.start, point.time) - trace.slices.start.begin());
  for (const Lane& lane : trace.tracks[point.track].lanes) {
    const std::vector<SliceId>& slices = lane.slices();
    const auto later = std::ranges::lower_bound(slices, first_later);
    if (later != slices.end()) next = std::min(next, *later);
    if (later == slices.begin()) continue;
    const SliceId slice = *std::prev(later);
    before = std::max(before, slice);
    if (trace.slices.start[slice] == point.time) next = std::min(next, slice);
    const bool holds = trace.End(slice) > point.time || trace.slices.start[slice] == point.time;
    if (holds && !trace.Has(slice, slice_flag::kInstant)) around = std::max(around, slice);
  }
  const bool has_next = next < trace.size();
  if (point.binds_to_next && has_next) return next;
  if (around != kNoSlice) return around;
  const bool looks_back = point.role == Linker::FlowPoint::Role::kStart && before != kNoSlice;
  return looks_back || !has_next ? before : next;
}

// Work that is handed from one thread to another has an arrow from each. The first is its launch,
// and the later ones become ordinary flows.
void KeepFirstLaunches(const Trace& trace, std::vector<Link>& launches, std::vector<Link>& flows) {
  if (!std::ranges::is_sorted(launches)) std::ranges::sort(launches);
  launches.erase(std::ranges::unique(launches).begin(), launches.end());
  std::vector<bool> is_launched(trace.size());
  std::erase_if(launches, [&](const Link& link) {
    const bool is_later = is_launched[link.to];
    is_launched[link.to] = true;
    if (is_later) flows.push_back(link);
    return is_later;
  });
}

}  // namespace

void Linker::AddFlowPoint(const FlowPoint& point, bool repeats_launch) {
  if (points_on_track_.size() <= point.track) points_on_track_.resize(point.track + 1);
  // PyTorch ends such a flow on every runtime call and stream, whether or not it kept the slice.
  if (!repeats_launch) ++points_on_track_[point.track];
  if (!enabled_ || (repeats_launch && !correlated_.empty())) return;
  (repeats_launch ? launch_points_ : points_).push_back(point);
}

void Linker::MoveTracks(const std::vector<TrackId>& new_ids, Trace& trace) {
  for (size_t track = 0; track < points_on_track_.size(); ++track) {
    if (new_ids[track] == kNoTrack)
      NoteProblem(trace.problems, ProblemKind::kUnboundFlows, points_on_track_[track]);
  }
  if (correlated_.empty())
    points_.insert(points_.end(), launch_points_.begin(), launch_points_.end());
  launch_points_ = {};
  for (FlowPoint& point : points_) point.track = new_ids[point.track];
  std::erase_if(points_, [](const FlowPoint& point) { return point.track == kNoTrack; });
}

void Linker::MoveSlices(const std::vector<SliceId>& new_ids) {
  for (Keyed& keyed : correlated_) keyed.slice = new_ids[keyed.slice];
  for (Link& link : known_) link = {new_ids[link.from], new_ids[link.to]};
  for (FlowPoint& point : points_) {
    if (point.slice != kNoSlice) point.slice = new_ids[point.slice];
  }
}

std::vector<Link> Linker::MatchLaunches(const Trace& trace) {
  // Each worker of a merged file counts its correlations from the start.
  std::vector<uint64_t> salts;
  salts.reserve(trace.tracks.size());
  for (const Track& track : trace.tracks)
    salts.push_back(track.worker.empty() ? 0 : std::hash<std::string>()(track.worker));
  std::vector<Keyed> all_work;
  std::vector<Keyed> calls = std::move(correlated_);
  all_work.reserve(calls.size());
  size_t call_count = 0;
  for (const auto [key, slice] : calls) {
    const Keyed keyed{key + salts[trace.slices.track[slice]], slice};
    if (trace.Has(slice, slice_flag::kOnDevice)) {
      all_work.push_back(keyed);
    } else if (IsHostWork(trace.Kind(slice))) {
      calls[call_count++] = keyed;
    }
  }
  calls.resize(call_count);
  for (std::vector<Keyed>* list : {&calls, &all_work}) {
    if (!std::ranges::is_sorted(*list)) std::ranges::stable_sort(*list);
  }
  std::vector<Link> links;
  links.reserve(all_work.size());
  auto after = calls.begin();
  for (const Keyed& work : all_work) {
    while (after != calls.end() && *after < work) ++after;
    if (after != calls.begin() && std::prev(after)->key == work.key) {
      links.push_back({std::prev(after)->slice, work.slice});
    } else if (after != calls.end() && after->key == work.key) {
      links.push_back({after->slice, work.slice});  // The device's clock runs a little behind.
    }
  }
  return links;
}

void Linker::JoinFlows(const Trace& trace) {
  using Role = FlowPoint::Role;
  InStretches(points_.size(), [&](size_t first, size_t end) {
    for (FlowPoint& point : std::span(points_).subspan(first, end - first)) {
      if (point.slice == kNoSlice) point.slice = BoundSlice(trace, point);
    }
  });
  std::erase_if(points_, [](const FlowPoint& point) { return point.slice == kNoSlice; });
  std::ranges::stable_sort(points_, {},
                           [](const FlowPoint& point) { return std::pair(point.key, point.time); });
  for (auto first = points_.begin(); first != points_.end();) {
    const auto last = std::find_if(first, points_.end(),
                                   [&](const FlowPoint& point) { return point.key != first->key; });
    // Two clocks that disagree can put the only start after its end.
    if (last - first == 2 && first[1].role == Role::kStart && first[0].role != Role::kStart)
      std::swap(first[0], first[1]);
    SliceId from = kNoSlice;
    for (; first != last; ++first) {
      if (from != kNoSlice && first->role != Role::kStart && from != first->slice)
        known_.push_back({from, first->slice});
      if (first->role != Role::kEnd) from = first->role == Role::kLastEnd ? kNoSlice : first->slice;
    }
  }
  points_ = std::vector<FlowPoint>();
}

void Linker::Resolve(Trace& trace) && {
  std::vector<Link> launches;
  InParallel(2, [&](size_t half) {
    if (half == 0) {
      launches = MatchLaunches(trace);
    } else {
      JoinFlows(trace);
    }
  });
  const auto drawn = std::ranges::partition(known_, [&](const Link& link) {
    return trace.Has(link.from, slice_flag::kOnDevice) ||
           !trace.Has(link.to, slice_flag::kOnDevice);
  });
  // Where a file draws its launches, ids that repeat among its processes cannot mislead.
  if (drawn.size() >= launches.size() / 2 && !drawn.empty())
    launches.assign(drawn.begin(), drawn.end());
  else
    launches.insert(launches.end(), drawn.begin(), drawn.end());
  const bool has_drawn = !drawn.empty();
  known_.erase(drawn.begin(), drawn.end());
  if (has_drawn) KeepFirstLaunches(trace, launches, known_);
  Together([&] { trace.launches = Links(std::move(launches)); },
           [&] { trace.flows = Links(std::move(known_)); });
}

}  // namespace loopscope::inline trace
