#pragma once

#include <cstdint>

namespace loopscope::test {

/// How often this thread has called `operator new`.
int64_t AllocationCount();

}  // namespace loopscope::test
