#pragma once

#include "vm/bytecode.h"

namespace loopscope::inline vm {

/// Compiles `entry` and what it calls, none of which may have a blocker. For a loop-level entry
/// the bytecode is one call that passes the arguments on. `ReleaseRegisters` must follow.
Executable CompileToBytecode(const IRModule& module, const BaseFunc& entry);

}  // namespace loopscope::inline vm
