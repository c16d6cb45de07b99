#include "arith/affine_form.h"
#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "passes/lower.h"

namespace loopscope::inline passes {
namespace {

// Whether `condition` holds for all smaller values of `var`, if it holds for one.
bool HoldsBelow(const PrimExpr& condition, const Var& var) {
  const auto* binary = condition.As<BinaryNode>();
  if (binary == nullptr) {
    const auto* call = condition.As<CallNode>();
    return call != nullptr && call->op == Intrinsic::kLikely && HoldsBelow(call->args[0], var);
  }
  if (binary->op == BinaryOp::kAnd) return HoldsBelow(binary->a, var) && HoldsBelow(binary->b, var);
  if ((binary->op != BinaryOp::kLt && binary->op != BinaryOp::kLe) || !binary->a->dtype.is_signed())
    return false;
  const PrimExpr excess = binary->a - binary->b;
  return !Contains<BufferLoadNode>(excess) && arith::AffineForm(excess).Stride(var) >= 0;
}

// The least `var` for which `var + a < b` does not hold; null for any other condition.
PrimExpr FirstToFail(const PrimExpr& condition, const Var& var) {
  const auto* less = condition.As<BinaryNode>();
  if (less == nullptr || less->op != BinaryOp::kLt || less->a->dtype != var->dtype) return nullptr;
  const PrimExpr room = less->b - less->a;
  const PrimExpr at_zero = Substituter(var, IntImm(0, var->dtype)).RewriteExpr(room);
  return ConstantDifference(at_zero, room + var) == 0 ? at_zero : nullptr;
}

class GuardSplitter : public Rewriter {
 public:
  Stmt RewriteStmt(const Stmt& stmt) override {
    Stmt rewritten = Rewriter::RewriteStmt(stmt);
    const auto* loop = rewritten.As<ForNode>();
    if (loop == nullptr || loop->kind != ForKind::kVectorized ||
        ConstantInt(loop->TripCount()) < 2 || loop->step != 1)
      return rewritten;
    const auto* guard = loop->body.As<IfThenElseNode>();
    if (guard == nullptr || guard->else_case || !HoldsBelow(guard->condition, loop->loop_var))
      return rewritten;
    auto whole = make_object<ForNode>(*loop);
    whole->body = guard->then_case;
    auto ragged = make_object<ForNode>(*loop);
    ragged->kind = ForKind::kSerial;
    if (const PrimExpr end = FirstToFail(guard->condition, loop->loop_var)) {
      ragged->end = Binary(BinaryOp::kMin, loop->end, Cast(loop->end->dtype, end));
      ragged->body = guard->then_case;
    }
    return IfThenElse(
        guard->origin,
        Substituter(loop->loop_var, loop->end - IntImm(1)).RewriteExpr(guard->condition), whole,
        ragged);
  }
};

}  // namespace

PrimFunc SplitGuardedVectors(const PrimFunc& kernel) {
  return GuardSplitter().RewriteFunction(kernel);
}

}  // namespace loopscope::inline passes
