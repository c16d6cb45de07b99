#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/gpu_report.h"
#include "trace/memory_history.h"

namespace loopscope::inline analysis {

/// An allocation that was alive at the peak.
struct LiveBlock {
  int64_t bytes = 0;
  SliceId event = kNoSlice;
  SliceId owner =
      kNoSlice;  ///< The outermost operator that made it, or our own call that fills it.
  SliceId context = kNoSlice;  ///< The module, or else the frame or annotation, around that.
  std::optional<int64_t> freed;
};

/// A request that the allocator could not meet.
struct FailedRequest {
  SliceId event = kNoSlice;
  SliceId owner = kNoSlice;  ///< The outermost operator that made it.
  int64_t bytes = 0;
  std::optional<int64_t> unused_bytes;  ///< What was reserved and not allocated at that moment.
};

/// What goes wrong with the memory of one device of one rank.
struct MemoryTrend {
  std::string name;
  uint32_t rank = 0;
  bool is_of_host = false;
  /// The median change from one step's end to the next one's. It needs three steady steps.
  std::optional<int64_t> growth_bytes;
  /// Whether it grows by about that much in every step, and by enough to matter.
  bool is_leaking = false;
  /// For a leak: the module, function or operator whose blocks are kept most, and their events.
  SliceId origin = kNoSlice;
  std::vector<SliceId> kept;
  std::vector<FailedRequest> failures;
};

/// The memory of one device of one rank.
struct MemoryUse : MemoryTrend {
  TimeSpan span;
  Counter allocated;  ///< Over the whole trace.
  int64_t peak_bytes = 0;
  SliceId peak = kNoSlice;
  int64_t reserved_bytes = 0;    ///< At the peak; 0 if it is not known.
  int64_t earlier_bytes = 0;     ///< The part of the peak that is older than the recording.
  std::vector<LiveBlock> alive;  ///< The rest, largest first.
};

/// The events of each device as a snapshot would have them, by rank and name. The stack of a block
/// is the slices around its event, and its owner is its module.
std::map<std::pair<uint32_t, std::string>, MemoryHistory> FindMemoryHistories(
    const Analysis& analysis);

/// From the allocator's events, with each device's peak in `range`. The highest peak is first.
std::vector<MemoryUse> FindMemoryUse(const Analysis& analysis, TimeSpan range = kAllTime);

/// The same without the peaks, which take longer to find.
std::vector<MemoryTrend> FindMemoryTrends(const Analysis& analysis);

}  // namespace loopscope::inline analysis
