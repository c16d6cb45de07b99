#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/step_habits.h"

namespace loopscope::inline analysis {

/// Something that costs time or memory, and that someone could change.
struct Finding {
  /// Where the cost shows.
  enum class Kind : uint8_t {
    kHostGaps,  // The first eight are in the order of `GapCause`.
    kSyncGaps,
    kStreamGaps,
    kLaunchGaps,
    kUnknownGaps,
    kQueuedGaps,
    kGraphGaps,
    kCapture,
    kCommunication,
    kCopies,
    kKernel,
    kOperator,
    kAllocation,
    kOutsideOperators,
    kSlowSteps,
    kStraggler,
    kOutsideGpuWork,
    kOutOfMemory,
    kMemoryGrowth,
    kBetweenSteps,
    kUnevenDevices,
  };

  Kind kind = Kind::kKernel;
  /// What the host was doing, for `kHostGaps`, `kOutsideOperators`, `kAllocation` and
  /// `kBetweenSteps`.
  std::optional<HostActivity> activity;
  bool is_launch_bound = false;  ///< The host is late because it launches many small pieces.
  double ns = 0;                 ///< In each step.
  /// The most that removing it could save in a step. A finding that is not about time has none.
  std::optional<double> gain_ns;
  double count = 0;     ///< Of gaps or calls in each step, or of slow steps or captures in all.
  std::string subject;  ///< The name that has the largest total.
  /// A second name: the library function that a Python function was in, the operator before
  /// unrecorded time, the call that a queued kernel blocks, the device whose memory is meant, or a
  /// compiled region that may hold a costlier operator.
  std::string detail;
  /// In each step, where that is much: for late launches, how long the host is blocked by the
  /// device, and for communication, how much of it is the wait for other ranks.
  double waiting_ns = 0;
  std::string rank;              ///< The label of the one rank that it is about, of several.
  std::optional<Excess> excess;  ///< What slow steps, or a straggler, do that others do not.
  int64_t bytes = 0;             ///< Of a failed request, or of the growth in a step.
  bool is_host_memory = false;
  std::optional<int64_t> unused_bytes;  ///< Reserved and not allocated when a request failed.

  /// A call that may explain the time better than the finding does.
  struct RivalCause {
    SliceId call;
    double ns;
  };
  /// Another thread's longest call, and how long such threads run Python in an average step.
  std::optional<RivalCause> lock_holder;
  /// One launch that has most of the time of all steps, and how much.
  std::optional<RivalCause> slow_launch;

  // The evidence.
  SliceId slice = kNoSlice;
  std::optional<TimeSpan> span;  ///< The longest gap or stretch, or the slowest step.
  /// In order of id. For a finding about gaps or pauses, they are what ends each one.
  std::vector<SliceId> slices;
  std::vector<ThreadSpan> host_spans;  ///< When the host was doing `activity`.
  SliceId blocking_call = kNoSlice;    ///< The longest call of the operator that blocks.

  bool is_about_host_time() const {
    return kind == Kind::kHostGaps || kind == Kind::kOutsideOperators;
  }
  bool is_about_memory() const { return kind == Kind::kOutOfMemory || kind == Kind::kMemoryGrowth; }
};

}  // namespace loopscope::inline analysis
