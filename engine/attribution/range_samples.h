#pragma once

#include <vector>

#include "record/record.h"
#include "trace/region.h"

namespace loopscope::inline attribution {

/// The samples that a run took in its kernels during a range of time.
struct RangeSamples {
  struct Sample {
    size_t row = 0;  ///< In the kernel's machine code.
    double period_ns = 0;
    bool is_timed = false;  ///< Whether it fell in a timed step, and not in an untimed run.
  };
  using Kernel = std::vector<Sample>;

  RangeSamples(const Record& record, const Region& range);

  std::vector<Kernel> kernels;  ///< One for each of the record's.
  double untimed_ns = 0;        ///< How much of the range the untimed, sampled runs fill.
};

}  // namespace loopscope::inline attribution
