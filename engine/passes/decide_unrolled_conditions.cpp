// In one copy of an unrolled loop, a condition on its variable is often always true. Padding is the
// usual case, here with `o` at least 0:
//
//     for i in T.unroll(2):                  for i in T.unroll(0, 1):
//         if 1 <= o * 2 + i:                     if 1 <= o * 2:
//             B[i] = A[o * 2 + i - 1]                B[0] = A[o * 2 - 1]
//                                            for i in T.unroll(1, 2):
//                                                B[1] = A[o * 2]
//
// TVM decides such conditions before LLVM sees them, and LLVM alone often cannot. Each copy stays a
// loop of one iteration, so that it is still measured as that loop. Other unrolled loops are left
// whole, since the code generator copies them for less.

#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/lower.h"
#include "passes/part_of_loop.h"

namespace loopscope::inline passes {
namespace {

bool TestsItsVariable(const ForNode& loop) {
  bool tests = false;
  WalkNodes<BinaryNode>(loop.body, [&](const BinaryNode& binary) {
    tests = tests || (IsComparison(binary.op) && binary.a->dtype.is_integer() &&
                      binary.dtype.lanes() == 1 && Uses(PrimExpr(&binary), loop.loop_var));
  });
  return tests;
}

class IterationSeparator : public Rewriter {
 public:
  Stmt RewriteStmt(const Stmt& stmt) override {
    const auto* loop = stmt.As<ForNode>();
    if (loop == nullptr || loop->kind != ForKind::kUnrolled || loop->step != 1)
      return Rewriter::RewriteStmt(stmt);
    const int64_t trips = ConstantDifference(loop->end, loop->begin).value_or(0);
    if (trips < 2 || trips > kMaxCopies / copies_ || HasJump(loop->body) ||
        !TestsItsVariable(*loop))
      return Rewriter::RewriteStmt(stmt);
    has_separated = true;
    copies_ *= trips;
    const Stmt body = RewriteStmt(loop->body);
    copies_ /= trips;
    Array<Stmt> iterations;
    for (int64_t trip = 0; trip < trips; ++trip) {
      const auto iteration = PartOfLoop(*loop, trip, 1);
      iteration->body = body;
      iterations.push_back(iteration);
    }
    return Sequence(iterations);
  }

  bool has_separated = false;

 private:
  static constexpr int64_t kMaxCopies = 1024;

  int64_t copies_ = 1;  // Of the statement at hand.
};

}  // namespace

PrimFunc DecideUnrolledConditions(const PrimFunc& kernel) {
  IterationSeparator separator;
  const PrimFunc separated = separator.RewriteFunction(kernel);
  return separator.has_separated ? SimplifyIndices(separated) : kernel;
}

}  // namespace loopscope::inline passes
