#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/busy_time.h"
#include "analysis/memory/growth.h"
#include "trace/memory_history.h"
#include "trace/stack_profile.h"
#include "trace/trace.h"

// What a device's memory holds at one moment of its history.

namespace loopscope::inline analysis {

/// The first moment in `range` with the most bytes. What was last true before the range still holds
/// when it begins.
Moment PeakOf(const MemoryHistory& history, TimeSpan range = kAllTime);

/// The device with the highest peak in the snapshots of a trace, or null.
const MemoryHistory* FullestDevice(const Trace& trace);

/// The blocks that are alive, largest first.
std::vector<const MemoryHistory::Block*> BlocksAt(const MemoryHistory& history, Moment moment);

struct OwnedMemory {
  struct Owner {
    std::string name;  ///< Empty for the blocks that have no stack.
    int64_t bytes = 0;
    int64_t blocks = 0;
  };

  std::vector<Owner> owners;  ///< Largest first.
  /// What is older than the history and has no stack. With the owners, it makes up the total.
  int64_t unknown_bytes = 0;
  /// All that is older than the history, whether or not it has a stack.
  int64_t earlier_bytes = 0;
};
OwnedMemory OwnersAt(const MemoryHistory& history, Moment moment);

/// The bytes under each stack. They add up to the total at that moment.
StackProfile StacksAt(const MemoryHistory& history, Moment moment);

struct HistoryGrowth : MemoryGrowth {
  /// For a leak: the owner that leaves most behind, of the blocks that are made in a step.
  std::string keeper;
};
HistoryGrowth GrowthOf(const MemoryHistory& history);

}  // namespace loopscope::inline analysis
