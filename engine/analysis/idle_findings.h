#pragma once

#include "analysis/finding.h"

namespace loopscope::inline analysis {

/// The findings about the time in which a device, or without one the host's operators, did nothing.
/// No moment is in two of them. `idle` is of all the analysis's steps.
std::vector<Finding> FindIdleFindings(const Analysis& analysis, const IdleTime& idle);

}  // namespace loopscope::inline analysis
