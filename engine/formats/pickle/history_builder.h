#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "formats/pickle/snapshot_stacks.h"
#include "trace/memory_history.h"
#include "trace/problems.h"

namespace loopscope::inline formats {

/// Works out one device's history from an allocator's latest events and its state at the dump.
///
/// The events may begin long after the program did. A block that is freed without having been
/// allocated, or that is in the dump and in no event, is older than they are, and was there all
/// along. The totals are known only once all of those have been found.
class HistoryBuilder {
 public:
  using Stack = SnapshotStacks::Stack;

  /// Events come in order. One without a time has that of the one before.
  void Allocate(std::optional<int64_t> time, int64_t address, int64_t bytes, const Stack& stack);
  void Free(std::optional<int64_t> time, int64_t address, int64_t bytes);
  /// `bytes` is negative if memory goes back to the driver.
  void Reserve(std::optional<int64_t> time, int64_t bytes);
  void Fail(std::optional<int64_t> time, int64_t bytes, std::optional<int64_t> device_free_bytes,
            const Stack& stack);

  /// The dump comes after all the events.
  void AddLiveBlock(int64_t address, int64_t bytes, const Stack& stack);
  void AddSegment(MemoryHistory::Segment segment);

  /// Steps end at `step_times`. Without those, they end where an optimizer stops allocating.
  MemoryHistory Finish(std::span<const int64_t> step_times, std::vector<Problem>& problems) &&;

 private:
  Moment AddMoment(std::optional<int64_t> time);
  void AddUpTotals();

  MemoryHistory history_{.has_times = false, .reserved = {0}};
  std::vector<int64_t> times_{0};             // The first moment is the state before any event.
  std::unordered_map<int64_t, size_t> live_;  // Blocks, by their addresses.
  int64_t unmatched_ = 0;
  bool is_in_optimizer_ = false;
};

}  // namespace loopscope::inline formats
