#pragma once

#include <cstdint>
#include <optional>

#include "trace/trace.h"

namespace loopscope::inline formats {

/// A stretch of the wall clock, in nanoseconds since 1970.
struct OriginBounds {
  int64_t earliest = 0;
  int64_t latest = 0;
};

/// When time 0 of a trace was, if its producer counts from its own start and does not write that
/// down. The trace must have been read from its file, on the machine that has just written it.
/// Its program started at `started_at`, or at a time that is not known.
std::optional<OriginBounds> BoundsOfOrigin(const Trace& trace, std::optional<int64_t> started_at);

}  // namespace loopscope::inline formats
