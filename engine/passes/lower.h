#pragma once

#include "ir/module.h"

// The passes that take a kernel from what the user wrote to what a code generator needs. Each
// keeps the origins of the statements that it changes. None accepts a kernel with blockers.

namespace loopscope {

/// Replaces each block by lets for its axes, conditions for its predicate and init, and
/// declarations for its buffers.
PrimFunc LowerBlocks(const PrimFunc& kernel);

/// Turns thread-bound loops and thread launches into serial loops.
PrimFunc SerialiseThreads(const PrimFunc& kernel);

/// Guards every index and integer divisor that cannot be proved safe. Needs `LowerBlocks` first.
PrimFunc InsertChecks(const PrimFunc& kernel);

/// Makes every access one 64-bit index into a buffer that spans its whole allocation, and every
/// allocation an `Allocate`. Needs `LowerBlocks` first.
PrimFunc FlattenBuffers(const PrimFunc& kernel);

enum class Checks : bool { kOff, kOn };

/// All of the above, in order.
PrimFunc LowerForCpu(const PrimFunc& kernel, Checks checks);

/// Whether `Checks::kOn` would add any check.
bool NeedsChecks(const PrimFunc& kernel);

}  // namespace loopscope
