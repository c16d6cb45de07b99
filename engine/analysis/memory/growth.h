#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace loopscope::inline analysis {

struct MemoryGrowth {
  /// The median change from one step's end to the next one's. It needs three steps.
  std::optional<int64_t> bytes;
  /// Whether it grows by about that much in every step, and by enough to matter.
  bool is_leaking = false;
};

/// From the bytes that are allocated at the end of each step.
MemoryGrowth GrowthOf(std::span<const int64_t> totals);

}  // namespace loopscope::inline analysis
