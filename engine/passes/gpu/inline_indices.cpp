#include "ir/make_expr.h"
#include "passes/access_rewriter.h"
#include "passes/gpu/lower_for_gpu.h"

namespace loopscope::gpu {
namespace {

class IndexInliner : public AccessRewriter {
 public:
  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    const auto found = values_.find(expr.get());
    return found != values_.end() ? found->second : AccessRewriter::RewriteExpr(expr);
  }

  Stmt RewriteStmt(const Stmt& stmt) override {
    // A thread loop stays, but its index goes too, as TVM leaves it out of only some accesses.
    if (const auto* loop = stmt.As<ForNode>();
        loop != nullptr && IsConstant(loop->TripCount(), 1) && !EndsEarly(loop->body) &&
        Inline(loop->loop_var, loop->begin) && loop->kind != ForKind::kThreadBinding)
      return RewriteStmt(loop->body);
    if (const auto* thread = stmt.As<LaunchThreadNode>();
        thread != nullptr && IsConstant(thread->extent, 1))
      Inline(thread->var, IntImm(0));
    if (const auto* let = stmt.As<LetStmtNode>(); let != nullptr && Inline(let->var, let->value))
      return RewriteStmt(let->body);
    return AccessRewriter::RewriteStmt(stmt);
  }

 private:
  bool Inline(const Var& var, const PrimExpr& given) {
    constexpr int kLargest = 200;
    const PrimExpr value = RewriteExpr(given);
    int size = 0;
    Walk(value, [&](const ObjectRef&) { ++size; });
    if (!var->dtype.is_integer() || size > kLargest || Contains<BufferLoadNode>(value))
      return false;
    values_[var.get()] = Cast(var->dtype, value);
    return true;
  }

  Element RewriteAccess(Element element, SourcePosition /*position*/) override {
    while (element.buffer->source) {
      element = ThroughWindow(element);
      for (size_t axis = 0; axis < element.indices.size(); ++axis)
        element.indices.Set(axis, RewriteExpr(element.indices[axis]));
    }
    return element;
  }

  std::unordered_map<const Object*, PrimExpr> values_;
};

}  // namespace

PrimFunc InlineIndices(const PrimFunc& kernel) { return IndexInliner().RewriteFunction(kernel); }

}  // namespace loopscope::gpu
