#pragma once

#include "report/message.h"
#include "support/progress.h"

namespace loopscope::report {

/// What long work is doing, as a phrase: "compiling conv (3 of 12)".
Message ActivityText(const Activity& activity);

}  // namespace loopscope::report
