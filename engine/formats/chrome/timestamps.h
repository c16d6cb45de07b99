#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Chrome traces count microseconds in decimal. These convert by digits, never through a double,
// which cannot hold today's date in nanoseconds.

namespace loopscope::inline formats {

/// Times must be below this.
inline constexpr int64_t kMaxMicros = (int64_t{1} << 62) / 1000;

/// Rounds half away from zero. Nothing if `number` is no JSON number, or if it is so large (over
/// 4.6e18 ns) that a start and a duration might not add up in 64 bits.
std::optional<int64_t> MicrosToNanos(std::string_view number);

std::string NanosToMicros(int64_t nanos);

}  // namespace loopscope::inline formats
