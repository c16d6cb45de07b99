#pragma once

#include "ir/module.h"

namespace loopscope::schedule {

/// The kernel with each plain store in a block of its own, which is all that TVM can schedule. A
/// store that sets an element just before the loops that accumulate into it becomes that block's
/// init. What has no such form, such as a branch or a triangular loop, is an input error.
PrimFunc RaiseBlocks(const PrimFunc& kernel);

}  // namespace loopscope::schedule
