#pragma once

#include <chrono>
#include <cstdint>

namespace loopscope::platform {

/// The clock of samples.
inline int64_t MonotonicNanos() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Since 1970. It is the clock of files' times and of PyTorch's traces.
inline int64_t WallNanos() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

}  // namespace loopscope::platform
