#include "arith/bounded_rewriter.h"
#include "arith/simplify.h"
#include "passes/lower.h"

namespace loopscope::inline passes {
namespace {

class IndexSimplifier : public arith::BoundedRewriter<> {
 public:
  Stmt RewriteStmt(const Stmt& stmt) override {
    Stmt rewritten = BoundedRewriter::RewriteStmt(stmt);
    const auto* branch = rewritten.As<IfThenElseNode>();
    if (branch == nullptr || !ConstantInt(branch->condition)) return rewritten;
    const Stmt& taken = IsConstant(branch->condition, 0) ? branch->else_case : branch->then_case;
    return taken ? taken : Sequence({});
  }

  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    if (expr->dtype.is_integer() && !Contains<BufferLoadNode>(expr) && !Contains<CallNode>(expr))
      return arith::Simplify(expr, bounds_);
    PrimExpr rewritten = BoundedRewriter::RewriteExpr(expr);
    const auto* call = rewritten.As<CallNode>();
    if (call == nullptr || call->args.empty() || !ConstantInt(call->args[0])) return rewritten;
    if (IsConditional(call->op)) return call->args[IsConstant(call->args[0], 0) ? 2 : 1];
    return call->op == Intrinsic::kLikely ? call->args[0] : rewritten;
  }
};

}  // namespace

PrimFunc SimplifyIndices(const PrimFunc& kernel) {
  return IndexSimplifier().RewriteFunction(kernel);
}

}  // namespace loopscope::inline passes
