#pragma once

#include <cstddef>
#include <cstdint>

// docs/limits.md states these. The limit on slices is `kMostSlices`.

namespace loopscope {

/// Of one file, unpacked.
inline constexpr int64_t kMostTraceBytes = int64_t{32} << 30;
/// Of one event or packet.
inline constexpr size_t kMostEventBytes = size_t{16} << 20;
/// Of what must be held whole: a table, or a top-level JSON value other than the events.
inline constexpr size_t kMostHeldBytes = size_t{1} << 30;

}  // namespace loopscope
