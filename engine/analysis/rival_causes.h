#pragma once

#include <span>

#include "analysis/background_threads.h"
#include "analysis/finding.h"

namespace loopscope::inline analysis {

/// Gives the findings about the host's time their `lock_holder` and `slow_launch`, where those
/// apply. `step_ns` is the length of an average step.
void AddRivalCauses(const Analysis& analysis, const BackgroundPython& background, double step_ns,
                    std::span<Finding> findings);

}  // namespace loopscope::inline analysis
