#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "trace/trace.h"

namespace loopscope::inline trace {

/// A range of time on some tracks.
struct Region {
  int64_t begin = std::numeric_limits<int64_t>::min();
  int64_t end = std::numeric_limits<int64_t>::max();
  std::vector<bool> tracks;  ///< One for each track, or none for all.

  bool HasTrack(TrackId track) const { return tracks.empty() || tracks[track]; }
  /// Whether the slice has time in the region. One of no length must lie in it.
  bool Holds(const Trace& trace, SliceId slice) const {
    if (!HasTrack(trace.slices.track[slice])) return false;
    if (trace.Has(slice, slice_flag::kNoStart))
      return begin == Region().begin && end == Region().end;
    const int64_t start = trace.slices.start[slice];
    return start < end && (start >= begin || trace.End(slice) > begin);
  }

  friend bool operator==(const Region&, const Region&) = default;
};

}  // namespace loopscope::inline trace
