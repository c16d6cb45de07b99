#pragma once

#include <span>

#include "record/record.h"

namespace loopscope::native {

struct OwnSample {
  int64_t time = 0;
  uint64_t address = 0;
};

/// A recording of addresses in this process, such as those in a library that it has loaded. The
/// samples keep their order and their times, and have no stacks.
Record DescribeOwnSamples(std::span<const OwnSample> samples, int64_t period_ns);

}  // namespace loopscope::native
