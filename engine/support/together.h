#pragma once

#include "support/parallel.h"

namespace loopscope::inline support {

/// Runs two independent jobs, side by side if there are two workers.
inline void Together(const std::function<void()>& first, const std::function<void()>& second) {
  InParallel(2, [&](size_t job) { (job == 0 ? first : second)(); });
}

}  // namespace loopscope::inline support
