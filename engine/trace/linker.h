#pragma once

#include <cstdint>
#include <vector>

#include "trace/trace.h"

namespace loopscope::inline trace {

/// Collects what a file says about arrows, and turns it into links once the slices are in place.
class Linker {
 public:
  /// One event of a flow, which joins the events that have its `key` in order of time.
  struct FlowPoint {
    /// Several ends may share one start, but after a `kLastEnd` the key is free for another flow.
    enum class Role : uint8_t { kStart, kStep, kEnd, kLastEnd };

    uint64_t key = 0;
    int64_t time = 0;
    TrackId track = 0;
    SliceId slice = kNoSlice;  ///< If there is none, it is the one around `time` on `track`.
    Role role = Role::kStep;
    bool binds_to_next = false;  ///< It prefers the next slice to the one around it.
  };

  /// One that is not `enabled` only counts the flows that it could not have bound.
  explicit Linker(bool enabled) : enabled_(enabled) {}

  /// Device work belongs to the latest call before it, by the same worker, that has its `key`.
  /// Which of the two a slice is follows from its kind.
  void AddCorrelated(uint64_t key, SliceId slice) {
    if (enabled_) correlated_.push_back({key, slice});
  }
  void AddLaunch(uint64_t key, SliceId slice) { AddCorrelated(key, slice); }
  void AddWork(uint64_t key, SliceId slice) { AddCorrelated(key, slice); }
  /// A flow that `repeats_launch` is used only if the file has no correlations, which say more.
  void AddFlowPoint(const FlowPoint& point, bool repeats_launch = false);
  bool wants_launch_flows() const { return enabled_ && correlated_.empty(); }
  /// A link that is known already. One from the host to device work is a launch.
  void AddLink(Link link) {
    if (enabled_) known_.push_back(link);
  }

  /// Follows `OrderTracks`.
  void MoveTracks(const std::vector<TrackId>& new_ids, Trace& trace);
  bool names_slices() const { return !correlated_.empty() || !points_.empty() || !known_.empty(); }
  /// Follows `SortSlices`.
  void MoveSlices(const std::vector<SliceId>& new_ids);
  /// The trace must have its lanes.
  void Resolve(Trace& trace) &&;

 private:
  struct Keyed {
    uint64_t key;
    SliceId slice;

    friend auto operator<=>(const Keyed&, const Keyed&) = default;
  };

  std::vector<Link> MatchLaunches(const Trace& trace);
  void JoinFlows(const Trace& trace);

  bool enabled_;
  std::vector<Keyed> correlated_;
  std::vector<FlowPoint> points_;
  std::vector<FlowPoint> launch_points_;
  std::vector<int64_t> points_on_track_;
  std::vector<Link> known_;
};

}  // namespace loopscope::inline trace
