#pragma once

#include <vector>

#include "analysis/analysis.h"
#include "analysis/time_measure.h"

namespace loopscope::inline analysis {

/// What a thread of the host is doing.
enum class HostActivity : uint8_t {
  // These have all the time inside them, whatever they call.
  kDataLoading,
  kCompiling,
  kGarbageCollection,
  kCheckpointing,
  kAllocating,
  kProfiling,
  // The rest.
  kPython,      ///< A Python function, outside the operators that it calls.
  kUnrecorded,  ///< Nothing is recorded, apart from a range around it.
  kDispatch,    ///< An operator, a runtime call, or the framework's frames around one.
};

constexpr bool IsHoldUp(HostActivity activity) { return activity < HostActivity::kPython; }

/// The times on one thread that are to be explained. They come in two sorts, which are totalled
/// apart.
struct ThreadTimes {
  TimeMeasure first;
  TimeMeasure second;
};

/// A stretch of one thread's time.
struct ThreadSpan {
  TrackId track = 0;
  TimeSpan span;
};

/// The time of one activity under one name, on one rank.
struct HostCost {
  HostActivity activity = HostActivity::kDispatch;
  uint32_t rank = 0;
  double first_ns = 0;
  double second_ns = 0;
  /// The calls that have the time. Those of `kDispatch` are not kept, and unrecorded time may have
  /// none.
  std::vector<SliceId> slices;
  int64_t calls = 0;
  // These describe the longest stretch.
  TimeSpan longest;
  double longest_ns = 0;
  SliceId slice = kNoSlice;
  /// For Python, the library function that it was in. For unrecorded time, the operator before it.
  SliceId detail = kNoSlice;
  /// All the stretches that have any of the time, whole. Those of `kDispatch` are not kept.
  std::vector<ThreadSpan> spans;

  double ns() const { return first_ns + second_ns; }
};

/// Divides the given times, of which there is an entry for each track, by what the thread was
/// doing. Every moment goes to exactly one cost. The largest cost comes first.
std::vector<HostCost> FindHostCosts(const Analysis& analysis, std::vector<ThreadTimes> times);

}  // namespace loopscope::inline analysis
