#include "ir/make_expr.h"
#include "passes/access_rewriter.h"
#include "passes/lower.h"

namespace loopscope::inline passes {
namespace {

class IndexInliner : public AccessRewriter {
 public:
  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    const auto found = values_.find(expr.get());
    return found != values_.end() ? found->second : AccessRewriter::RewriteExpr(expr);
  }

  Stmt RewriteStmt(const Stmt& stmt) override {
    // A loop over threads stays, but its index goes too, as TVM leaves it out of only some
    // accesses.
    if (const auto* loop = stmt.As<ForNode>();
        loop != nullptr && IsConstant(loop->TripCount(), 1) && !HasJump(loop->body) &&
        Inline(loop->loop_var, loop->begin) && loop->kind != ForKind::kThreadBinding &&
        loop->kind != ForKind::kParallel)
      return WithPragmaOf(*loop, RewriteStmt(loop->body));
    if (const auto* thread = stmt.As<LaunchThreadNode>();
        thread != nullptr && IsConstant(thread->extent, 1))
      Inline(thread->var, IntImm(0));
    if (const auto* let = stmt.As<LetStmtNode>(); let != nullptr && Inline(let->var, let->value))
      return RewriteStmt(let->body);
    return WithoutWindows(AccessRewriter::RewriteStmt(stmt));
  }

 private:
  static Stmt WithPragmaOf(const ForNode& loop, const Stmt& body) {
    const ObjectRef limit = loop.annotations.Get(kUnrollPragma);
    if (!limit) return body;
    auto pragma = MakeScope<AttrStmtNode>(loop.origin, body);
    pragma->node = IntImm(0);
    pragma->key = kUnrollPragma;
    pragma->value = limit;
    return pragma;
  }

  static Stmt WithoutWindows(const Stmt& stmt) {
    if (const auto* window = stmt.As<DeclBufferNode>(); window != nullptr && window->buffer->source)
      return window->body;
    const auto* block = stmt.As<BlockNode>();
    if (block == nullptr || block->match_buffers.empty()) return stmt;
    auto copy = make_object<BlockNode>(*block);
    copy->match_buffers = {};
    for (const Buffer& view : block->match_buffers) {
      if (!view->source) copy->match_buffers.push_back(view);
    }
    return copy;
  }

  bool Inline(const Var& var, const PrimExpr& given) {
    constexpr int kLargest = 200;
    const PrimExpr value = RewriteExpr(given);
    int size = 0;
    Walk(value, [&](const ObjectRef&) { ++size; });
    if (!var->dtype.is_integer() || var->dtype.lanes() > 1 || size > kLargest ||
        Contains<BufferLoadNode>(value) || Contains<CheckNode>(value))
      return false;
    values_[var.get()] = Cast(var->dtype, value);
    return true;
  }

  Element RewriteAccess(Element element, SourcePosition /*position*/) override {
    return arith::ThroughWindows(std::move(element));
  }

  std::unordered_map<const Object*, PrimExpr> values_;
};

}  // namespace

PrimFunc InlineIndices(const PrimFunc& kernel) { return IndexInliner().RewriteFunction(kernel); }

}  // namespace loopscope::inline passes
