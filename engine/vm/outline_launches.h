#pragma once

#include "vm/bytecode.h"

namespace loopscope::inline vm {

/// Moves each stretch of the entry that only launches kernels on a device into a function, and
/// calls that through the builtin `launch`, which can replay it as a graph. The copies of its
/// inputs come before it. It follows `UseDevice`.
///
/// A graph writes to the same memory each time, so a recursive entry is left as it is.
Executable OutlineLaunches(Executable executable);

}  // namespace loopscope::inline vm
