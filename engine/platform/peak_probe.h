#pragma once

#include <cstddef>
#include <span>

// Loops that keep one core as busy as it can be, with the widest vectors that it has.

namespace loopscope::platform {

/// Multiplies and adds in registers for about a millisecond. Returns the operations done.
double ProbeArithmetic();

/// Reads `bytes` once, which must be aligned to 64. Returns how many it read.
double ProbeReading(std::span<const std::byte> bytes);

}  // namespace loopscope::platform
