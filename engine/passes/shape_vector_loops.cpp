#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "passes/lower.h"
#include "passes/vector_lanes.h"

namespace loopscope::inline passes {
namespace {

// `stmt` for every lane of `loop`, with that loop as far inside as it can go.
Stmt Sink(const ForNode& loop, const Stmt& stmt) {
  const auto is_uniform = [&](const PrimExpr& expr) {
    return !Uses(expr, loop.loop_var) && !Contains<BufferLoadNode>(expr);
  };
  if (const auto* sequence = stmt.As<SeqStmtNode>()) {
    Array<Stmt> parts;
    for (const Stmt& part : sequence->stmts) parts.push_back(Sink(loop, part));
    return Sequence(parts);
  }
  if (const auto* let = stmt.As<LetStmtNode>();
      let != nullptr && !Contains<BufferLoadNode>(let->value))
    return Sink(loop, Substituter(let->var, let->value).RewriteStmt(let->body));
  if (const auto* inner = stmt.As<ForNode>();
      inner != nullptr && is_uniform(inner->begin) && is_uniform(inner->end))
    return LoopAround(*inner, Sink(loop, inner->body));
  if (const auto* branch = stmt.As<IfThenElseNode>();
      branch != nullptr && is_uniform(branch->condition)) {
    return IfThenElse(branch->origin, branch->condition, Sink(loop, branch->then_case),
                      branch->else_case ? Sink(loop, branch->else_case) : nullptr);
  }
  return LoopAround(loop, stmt);
}

class VectorLoopShaper : public Rewriter {
 public:
  explicit VectorLoopShaper(const PrimFunc& kernel)
      : independent_(FindIndependentLanes(kernel, [](const ForNode& loop) {
          return ConstantInt(loop.TripCount()) && Contains<ForNode>(loop.body);
        })) {}

  Stmt RewriteStmt(const Stmt& stmt) override {
    Stmt rewritten = Rewriter::RewriteStmt(stmt);
    const auto* loop = rewritten.As<ForNode>();
    return independent_.contains(stmt.get()) ? Sink(*loop, loop->body) : rewritten;
  }

 private:
  std::set<const StmtNode*> independent_;
};

}  // namespace

PrimFunc ShapeVectorLoops(const PrimFunc& kernel) {
  return VectorLoopShaper(kernel).RewriteFunction(kernel);
}

}  // namespace loopscope::inline passes
