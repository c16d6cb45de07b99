#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/gpu_devices.h"

namespace loopscope::inline analysis {

/// Something that had to happen before a slice could start or end.
struct Dependency {
  enum class Kind : uint8_t {
    kStreamOrder,  ///< The work before it on its stream.
    kLaunch,       ///< The host's call that started it.
    kEvent,        ///< Work on another stream, for which the file records a wait.
    kLikelyEvent,  ///< Work on another stream that ended just before it, if no wait is recorded.
    kOtherDevice,  ///< Work on another device of its rank that ended just before it.
    kSync,         ///< The work for which a call on the host was blocked.
    kCollective,   ///< The part of the rank that came last to the same collective.
  };

  Kind kind = Kind::kStreamOrder;
  SliceId on = kNoSlice;
  int64_t ready = 0;  ///< From this time on, it holds nothing back.
};

/// A stretch of the host's program that one thread runs, in the order of its slices.
struct ThreadPiece {
  TrackId track = 0;
  TimeSpan span;
  SliceId first = kNoSlice;  ///< For a thread that has taken over, its first slice.
};

/// What waits for what in a trace. The idle causes and the critical path both follow from it.
///
/// Its nodes are device work and the host's calls. Device work depends on its stream, its launch,
/// events and the other ranks of its collective. A call on the host depends on what its thread did
/// before, and a blocking call on device work too. The host's program may move between threads:
/// PyTorch hands the backward pass to a thread of its own and waits until that is done.
///
/// Most edges follow from the order of slices, so they are looked up and not stored.
class DependencyGraph {
 public:
  /// The most that it takes a device to start work that nothing holds back.
  static constexpr int64_t kLongestStartNanos = 30'000;

  DependencyGraph(const Trace& trace, const std::vector<SliceKind>& kinds, const RankMap& ranks,
                  const std::vector<GpuDevice>& devices);
  /// Adds the links from each part of a collective to the part of the rank that came last.
  void JoinRanks(Links last_to_come) { last_to_come_ = std::move(last_to_come); }

  /// All that device work had to wait for before it could start.
  std::vector<Dependency> BeforeStart(SliceId work) const;
  /// When a dependency counts as ready, for deciding which was last.
  static int64_t Lateness(const Dependency& dependency);
  /// The one of those that was ready last.
  std::optional<Dependency> LastBeforeStart(SliceId work) const;
  /// What a blocking call or a collective waited for after it had started, if it had to.
  std::optional<Dependency> BeforeEnd(SliceId slice) const;

  /// When the host had finished launching work that has a launch.
  int64_t LaunchedAt(Link work) const;
  /// The calls of a thread that block for a device and have ended by `time`, in order.
  std::span<const SliceId> WaitsUntil(TrackId thread, int64_t time) const;
  /// The thread whose program this one runs, which is itself unless it runs a backward pass.
  TrackId ProgramOf(TrackId thread) const { return caller_of_[thread]; }
  /// The piece of the program of `thread` that ends at `time`. It may be on another thread.
  ThreadPiece PieceUntil(TrackId thread, int64_t time) const;

 private:
  void FindWaits(const std::vector<SliceKind>& kinds);
  void FindHandOvers(const std::vector<SliceKind>& kinds);
  SliceId LastEnded(size_t device, int64_t time, SliceId before) const;
  SliceId AwaitedOnOtherDevice(SliceId work) const;

  const Trace& trace_;
  const RankMap& ranks_;
  Links last_to_come_;
  // These have an entry for each track.
  std::vector<std::vector<SliceId>> work_of_stream_;
  std::vector<BucketIndex> index_of_stream_;
  std::vector<std::vector<SliceId>> waits_of_thread_;  // In order of their ends.
  std::vector<std::vector<ThreadPiece>> handed_over_;  // What others ran for a thread, in order.
  std::vector<TrackId> caller_of_;                     // The thread itself, if it works for none.
  std::vector<size_t> device_of_track_;
  // These are in order of the work's ends.
  std::vector<std::vector<SliceId>> work_of_device_;
  std::vector<BucketIndex> index_of_device_;
  std::vector<std::vector<size_t>> devices_of_cycle_;
};

}  // namespace loopscope::inline analysis
