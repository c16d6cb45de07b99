#pragma once

#include "analysis/finding.h"

namespace loopscope::inline analysis {

/// The steps that take much longer than the others do, with what they spend the extra time on.
/// `idle` is of all the analysis's steps.
std::optional<Finding> FindSlowSteps(const Analysis& analysis, const IdleTime& idle);

}  // namespace loopscope::inline analysis
