#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "trace/call_tree.h"
#include "trace/counter.h"

namespace loopscope::inline trace {

/// The state after one of an allocator's events, as an index into `MemoryHistory::allocated`. Many
/// events share a microsecond, so a time would not tell them apart.
using Moment = int32_t;

/// What an allocator did on one device.
struct MemoryHistory {
  static constexpr Moment kBeforeHistory = -1;
  static constexpr Moment kNever = std::numeric_limits<Moment>::max();

  struct Block {
    int64_t bytes = 0;
    Moment made = kBeforeHistory;
    Moment freed = kNever;
    CallId stack = CallTree::kRoot;
    /// The module or the line of the user's code that asked for it, among the names of `calls`.
    StringId owner = 0;

    bool IsAliveAt(Moment moment) const { return made <= moment && moment < freed; }
  };
  /// A request that could not be met.
  struct Failure {
    Moment moment = 0;
    int64_t bytes = 0;
    std::optional<int64_t> device_free_bytes;  ///< What the driver had left.
    CallId stack = CallTree::kRoot;
    StringId owner = 0;
  };
  /// Memory that the allocator holds from the driver at the end, and cuts into blocks.
  struct Segment {
    uint64_t address = 0;
    uint64_t stream = 0;
    std::string pool;
    bool is_expandable = false;
    int64_t bytes = 0;
    int64_t used_bytes = 0;  ///< Of its live blocks, as the allocator rounded them up.
    int64_t live_blocks = 0;
    int64_t largest_free_bytes = 0;

    int64_t free_bytes() const { return bytes - used_bytes; }
    /// The share of its free memory that its largest free block does not hold.
    double fragmentation() const {
      return free_bytes() > 0
                 ? 1 - static_cast<double>(largest_free_bytes) / static_cast<double>(free_bytes())
                 : 0;
    }
  };

  std::string device;
  std::shared_ptr<const CallTree> calls;
  /// If not, the time of a sample is only its number.
  bool has_times = true;
  int64_t origin = 0;             ///< The time from which people count.
  Counter allocated;              ///< It has a sample for each moment, and at least one.
  std::vector<int64_t> reserved;  ///< For each moment. It is 0 where it is not known.
  std::vector<Block> blocks;
  std::vector<Failure> failures;
  std::vector<Segment> segments;
  std::vector<Moment> step_ends;

  Moment last() const { return static_cast<Moment>(allocated.samples().size()) - 1; }
  int64_t TimeOf(Moment moment) const { return allocated.samples()[moment].time; }
  int64_t BytesAt(Moment moment) const {
    return static_cast<int64_t>(allocated.samples()[moment].value);
  }
};

/// A dump of an allocator, with a history for each device that it used.
struct MemorySnapshot {
  std::vector<MemoryHistory> devices;
};

}  // namespace loopscope::inline trace
