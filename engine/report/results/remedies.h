#pragma once

#include "analysis/finding.h"
#include "report/message.h"

namespace loopscope::report {

/// What to change in the program, as concretely as the trace allows.
Message RemedyFor(const Analysis& analysis, const Finding& finding);

}  // namespace loopscope::report
