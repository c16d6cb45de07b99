#pragma once

#include <cstdint>

namespace loopscope::ops {

/// Which default schedule operators get. The kernels of either can run anywhere.
enum class Target : uint8_t { kCpu, kGpu };

}  // namespace loopscope::ops
