#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/gpu_report.h"

namespace loopscope {

/// An allocation that was alive at the peak.
struct LiveBlock {
  int64_t bytes = 0;
  SliceId event = kNoSlice;
  SliceId owner =
      kNoSlice;  ///< The outermost operator that made it, or our own call that fills it.
  SliceId context = kNoSlice;  ///< The module, or else the frame or annotation, around that.
  std::optional<int64_t> freed;
};

/// The memory of one device of one rank.
struct MemoryUse {
  std::string name;
  uint32_t rank = 0;
  TimeSpan span;
  Counter allocated;  ///< Over the whole trace.
  int64_t peak_bytes = 0;
  SliceId peak = kNoSlice;
  int64_t reserved_bytes = 0;    ///< At the peak; 0 if it is not known.
  int64_t earlier_bytes = 0;     ///< The part of the peak that is older than the recording.
  std::vector<LiveBlock> alive;  ///< The rest, largest first.
};

/// From `[memory]` events, with each device's peak in `range`. The highest peak is first.
std::vector<MemoryUse> FindMemoryUse(const Analysis& analysis, TimeSpan range = kAllTime);

}  // namespace loopscope
