#pragma once

#include "schedule/draft.h"

namespace loopscope::schedule {

/// Divides a loop whose body is a sequence. It keeps the statements from `first` to `last`, both
/// included. Those before them get a loop of their own, and so do those after them. If scratch
/// memory is in the way, it only moves that into the loop, and the caller must look at the body
/// again.
void Distribute(Draft& draft, const Var& loop, size_t first, size_t last);

/// Makes `inner`, the next loop inside `outer`, its whole body. People write statements between
/// their loops, and those must get out of the way before the loops can be swapped or fused:
///
///     for j in range(16):                  for j_init in range(16):
///         C[j] = 0                             C[j_init] = 0
///         for k in range(8):               for j, k in T.grid(16, 8):
///             C[j] += B[k, j]                  C[j] += B[k, j]
void MakePerfect(Draft& draft, const Var& outer, const Var& inner);

}  // namespace loopscope::schedule
