#pragma once

#include <span>

#include "analysis/finding.h"
#include "report/message.h"

namespace loopscope::report {

/// What to change in the program, as concretely as the trace allows.
/// It names only what the trace's producer has. The remedy for a blocking call is not given again
/// if one of the findings `above` has it.
Message RemedyFor(const Analysis& analysis, const Finding& finding,
                  std::span<const Finding> above = {});

}  // namespace loopscope::report
