#pragma once

#include "record/kernel_record.h"

namespace loopscope::inline profiler {

/// Measures, on all the pool's threads, independent multiply-adds on the widest vectors, and reads
/// from memory and from the second-level cache. Each is the best of a few tries.
Roofs MeasureRoofs();

}  // namespace loopscope::inline profiler
