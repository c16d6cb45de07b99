#pragma once

#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "trace/trace.h"

namespace loopscope::inline trace {

inline constexpr TrackId kNoTrack = std::numeric_limits<TrackId>::max();

/// Moves the slices of each `joined` track to its partner, drops the tracks and processes that
/// have nothing on them, and puts the rest in the order in which they are shown. Returns each
/// track's new id, or `kNoTrack`.
std::vector<TrackId> OrderTracks(Trace& trace, std::span<const std::pair<TrackId, TrackId>> joined);

}  // namespace loopscope::inline trace
