#pragma once

#include "trace/region.h"

// The part of a slice's time that lies between a region's two edges.

namespace loopscope::inline trace {

int64_t TimeInside(const Trace& trace, SliceId slice, const Region& region);
int64_t SelfTimeInside(const Trace& trace, SliceId slice, const Region& region);

}  // namespace loopscope::inline trace
