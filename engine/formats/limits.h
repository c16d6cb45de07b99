#pragma once

#include <cstddef>
#include <cstdint>

// docs/limits.md states these. The limit on slices is `kMaxSlices`.

namespace loopscope::inline formats {

/// Of one file, decompressed.
inline constexpr int64_t kMaxTraceBytes = int64_t{32} << 30;
/// Of a perf.data, which is held whole.
inline constexpr int64_t kMaxPerfDataBytes = int64_t{16} << 30;
/// Of an XPlane or pprof file, which is held whole. Protobuf itself writes at most half of this.
inline constexpr int64_t kMaxMessageBytes = int64_t{4} << 30;
/// Of the start of a file, by which its format is recognised.
inline constexpr size_t kHeadBytes = 1 << 16;
/// In one folder or archive.
inline constexpr int64_t kMaxFiles = 100'000;
/// Of one event or packet.
inline constexpr size_t kMaxEventBytes = size_t{16} << 20;
/// Of what must be held whole: a table, or a top-level JSON value other than the events.
inline constexpr size_t kMaxHeldBytes = size_t{1} << 30;

}  // namespace loopscope::inline formats
