#pragma once

#include <cstdint>

namespace loopscope::inline trace {

/// A slice's place in its trace, which is sorted by start.
using SliceId = int32_t;
inline constexpr SliceId kNoSlice = -1;

using TrackId = uint32_t;

}  // namespace loopscope::inline trace
