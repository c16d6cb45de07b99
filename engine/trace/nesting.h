#pragma once

#include "trace/trace.h"

namespace loopscope::inline trace {

/// Finds the self time of each slice of a sorted trace and the problems that its slices show,
/// and `with_lanes`, each one's parent and lane.
void NestSlices(Trace& trace, bool with_lanes);

/// Fills the tracks' lanes from the slices' lane numbers.
void IndexLanes(Trace& trace);

}  // namespace loopscope::inline trace
