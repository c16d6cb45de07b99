#pragma once

#include "schedule/draft.h"

// Moving the buffers that a kernel allocates for itself into and out of loops.

namespace loopscope::schedule {

/// The statement that allocates `buffer`: a declaration or a block. Null for an argument.
Stmt FindAllocation(const PrimFunc& kernel, const Buffer& buffer);
void RemoveAllocation(Draft& draft, const Buffer& buffer);

/// Gives each iteration of `loop` a buffer of its own, of the size that it needs, if it reads only
/// what it has written and nothing else uses the buffer. Returns whether it did.
bool Privatise(Draft& draft, const Buffer& buffer, const Var& loop);

/// The reverse, for a loop whose body begins with a declaration. The buffer gets an axis for the
/// loop, which turns a scalar sum into a row of sums:
///
///     for j in range(16):                  sum = T.decl_buffer((16,))
///         sum = T.decl_buffer((1,))        for j in range(16):
///         sum[0] = 0                           sum[j] = 0
void Expand(Draft& draft, const Var& loop);

/// Expands what is allocated inside the vectorised loops that are not as `before` has them. TVM
/// would give all the lanes the same memory.
void ExpandForLanes(const Draft& before, Draft& draft);

}  // namespace loopscope::schedule
