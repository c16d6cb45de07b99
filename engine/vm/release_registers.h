#pragma once

#include "vm/bytecode.h"

namespace loopscope::inline vm {

/// Clears each register after its last use, by a call to `null_value`, so that a tensor's memory
/// returns to the pool while it is still in cache. This is the last pass over bytecode.
Executable ReleaseRegisters(Executable executable);

}  // namespace loopscope::inline vm
