#pragma once

#include "vm/bytecode.h"

namespace loopscope {

/// Clears each register after its last use, by a call to `null_value`, so that a tensor's memory
/// returns to the pool while it is still in cache. Jumps only go forward, so the last use in the
/// code is the last in time.
void ReleaseRegisters(VMFunction& function, Operand null_value);

}  // namespace loopscope
