#pragma once

#include "schedule/draft.h"

// A split that does not divide its loop leaves a guard on each statement, as it does in TVM. The
// nest then stays perfect, so later steps can treat all tiles alike. Only the finished kernel has a
// main part without guards, and a tail:
//
//     for i_0, i_1 in T.grid(8, 4):        for i_0, i_1 in T.grid(7, 4):
//         if i_0 * 4 + i_1 < 30:               A[i_0 * 4 + i_1] = 0
//             A[i_0 * 4 + i_1] = 0         for i_1 in range(2):
//                                              A[28 + i_1] = 0

namespace loopscope::schedule {

/// The branch, if `stmt` is a guard and not one of the user's own.
const IfThenElseNode* AsGuard(const Stmt& stmt);

/// `stmt` under a guard that is as far inside as it can go. `condition` must read no memory that
/// `stmt` writes.
Stmt Guarded(const PrimExpr& condition, const Stmt& stmt);

/// `stmt` under those guards that `bounds` cannot spare, so that `index` is in [0, extent).
Stmt GuardedInRange(const PrimExpr& index, const PrimExpr& extent, const arith::Bounds& bounds,
                    const Stmt& stmt);

/// Gives each loop with guards a main part that has none.
PrimFunc PeelTails(const PrimFunc& kernel);

}  // namespace loopscope::schedule
