#pragma once

#include <optional>
#include <string>

#include "arith/dependences.h"
#include "schedule/draft.h"

// Whether a step keeps a kernel's results. The answers come from the accesses themselves, and never
// from the kinds that a block declares for its axes.

namespace loopscope::schedule {

/// The operator of a store such as `C[i] = C[i] + x`, whose runs on one element can take any order.
/// A subtraction from the element counts as `kAdd`.
std::optional<BinaryOp> AccumulatingOp(const BufferStoreNode& store);
/// The same, if the access is to the element that its statement accumulates into.
std::optional<BinaryOp> AccumulatingOp(const arith::Access& access);
/// Whether both belong to accumulations with one operator, so that they may change places.
bool Commute(const arith::Access& a, const arith::Access& b);
/// Notes what it means for the results that the runs of this accumulation take another order.
void NoteRegrouping(Draft& draft, const arith::Access& accumulation);

bool SameIndices(const Array<PrimExpr>& a, const Array<PrimExpr>& b);

/// "A[i + 1]". Long indices are cut.
std::string TextOf(const arith::Element& element);
/// "the write of A[i + 1] on line 5".
std::string Describe(const arith::Access& access);
/// Both accesses, with the iterations of `loop` in which they meet and the element.
std::string Describe(const arith::Dependence& dependence, const Var& loop);

/// What keeps a loop from having this kind, among the accesses that are wanted.
std::optional<arith::Dependence> FindObstacle(const LoopSite& site, ForKind kind,
                                              const arith::PairFilter& is_wanted = nullptr);

/// Fails if a parallel or vectorised loop of `after` has a conflict that `before` did not have.
void RequireKindsHold(const Draft& before, const Draft& after);
/// Fails unless the loop runs all the iterations that its bounds give when it starts, on a CPU.
void RequireCountable(const ForNode& loop);
/// Fails if `stmt` writes a buffer that `value` reads, so that `value` cannot be computed later.
void RequireUnchanged(const ObjectRef& value, const Stmt& stmt);
bool IsChangedBy(const PrimExpr& value, const Stmt& stmt);

}  // namespace loopscope::schedule
