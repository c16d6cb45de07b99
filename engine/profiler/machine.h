#pragma once

#include "record/record.h"

namespace loopscope::inline profiler {

Machine DescribeMachine();

/// One thread for each processor, but no more than a container's CPU quota can keep running. More
/// would use the quota up early in each period, and then all be stopped until the next.
int DefaultThreadCount(int processors, std::optional<double> quota);

}  // namespace loopscope::inline profiler
