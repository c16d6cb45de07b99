#include "trace/linker.h"

#include <algorithm>
#include <limits>

#include "support/parallel.h"
#include "trace/track_order.h"

namespace loopscope {
namespace {

// The slice that a flow event means. Where none is around it, that is the last before a start
// or the first after any other event.
SliceId BoundSlice(const Trace& trace, const Linker::FlowPoint& point) {
  SliceId around = kNoSlice;
  SliceId before = kNoSlice;
  SliceId next = std::numeric_limits<SliceId>::max();
  for (const Lane& lane : trace.tracks[point.track].lanes) {
    const std::vector<SliceId>& slices = lane.slices();
    const auto later = std::ranges::partition_point(
        slices, [&](SliceId slice) { return trace.slices.start[slice] <= point.time; });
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

}  // namespace

void Linker::AddFlowPoint(const FlowPoint& point, bool repeats_launch) {
  if (points_on_track_.size() <= point.track) points_on_track_.resize(point.track + 1);
  // PyTorch ends such a flow on every runtime call and stream, whether or not it kept the slice.
  if (!repeats_launch) ++points_on_track_[point.track];
  if (!enabled_ || (repeats_launch && !launches_.empty())) return;
  (repeats_launch ? launch_points_ : points_).push_back(point);
}

void Linker::MoveTracks(const std::vector<TrackId>& new_ids, Trace& trace) {
  for (size_t track = 0; track < points_on_track_.size(); ++track) {
    if (new_ids[track] == kNoTrack)
      NoteProblem(trace.problems, ProblemKind::kUnboundFlows, points_on_track_[track]);
  }
  if (launches_.empty())
    points_.insert(points_.end(), launch_points_.begin(), launch_points_.end());
  launch_points_ = {};
  for (FlowPoint& point : points_) point.track = new_ids[point.track];
  std::erase_if(points_, [](const FlowPoint& point) { return point.track == kNoTrack; });
}

void Linker::MoveSlices(const std::vector<SliceId>& old_ids) {
  if (work_.empty() && points_.empty() && known_.empty()) return;
  std::vector<SliceId> new_ids(old_ids.size());
  for (size_t i = 0; i < old_ids.size(); ++i) new_ids[old_ids[i]] = static_cast<SliceId>(i);
  for (Keyed& launch : launches_) launch.slice = new_ids[launch.slice];
  for (Keyed& work : work_) work.slice = new_ids[work.slice];
  for (Link& link : known_) link = {new_ids[link.from], new_ids[link.to]};
  for (FlowPoint& point : points_) {
    if (point.slice != kNoSlice) point.slice = new_ids[point.slice];
  }
}

std::vector<Link> Linker::MatchLaunches() {
  for (std::vector<Keyed>* list : {&launches_, &work_}) {
    if (!std::ranges::is_sorted(*list)) std::ranges::stable_sort(*list);
  }
  std::vector<Link> links;
  links.reserve(work_.size());
  auto after = launches_.begin();
  for (const Keyed& work : work_) {
    while (after != launches_.end() && *after < work) ++after;
    if (after != launches_.begin() && std::prev(after)->key == work.key) {
      links.push_back({std::prev(after)->slice, work.slice});
    } else if (after != launches_.end() && after->key == work.key) {
      links.push_back({after->slice, work.slice});  // The device's clock runs a little behind.
    }
  }
  return links;
}

void Linker::JoinFlows(const Trace& trace) {
  using Role = FlowPoint::Role;
  for (FlowPoint& point : points_) {
    if (point.slice == kNoSlice) point.slice = BoundSlice(trace, point);
  }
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
}

void Linker::Resolve(Trace& trace) && {
  std::vector<Link> launches;
  InParallel(2, [&](size_t half) {
    if (half == 0) {
      launches = MatchLaunches();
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
  known_.erase(drawn.begin(), drawn.end());
  trace.launches = Links(std::move(launches));
  trace.flows = Links(std::move(known_));
}

}  // namespace loopscope
