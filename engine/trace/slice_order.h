#pragma once

#include <vector>

#include "trace/trace.h"

namespace loopscope::inline trace {

/// Sorts the slices by start, longer first, and else as they came. Returns each one's old id.
std::vector<SliceId> SortSlices(Trace& trace);

/// Sets the start and end of a sorted trace, and flags the slices that lie far from the rest.
void FindExtent(Trace& trace);

}  // namespace loopscope::inline trace
