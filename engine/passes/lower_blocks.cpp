#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/lower.h"

namespace loopscope::inline passes {
namespace {

class BlockLowerer : public Rewriter {
 public:
  Stmt RewriteStmt(const Stmt& stmt) override {
    const auto* block = stmt.As<BlockNode>();
    if (block == nullptr) return Rewriter::RewriteStmt(stmt);
    const int number = ++blocks_;
    const Stmt rewritten = Rewriter::RewriteStmt(stmt);
    return Lower(*rewritten.As<BlockNode>(), blocks_ > number);
  }

 private:
  // Builds from the inside out.
  static Stmt Lower(const BlockNode& block, bool has_blocks) {
    Stmt body = block.init ? Sequence({GuardedInit(block), block.body}) : block.body;
    const auto declare = [&](const Array<Buffer>& buffers, bool allocates) {
      for (size_t i = buffers.size(); i-- > 0;) {
        auto declaration =
            MakeScope<DeclBufferNode>({buffers[i]->position, block.origin.frames}, body);
        declaration->buffer = buffers[i];
        declaration->allocates = allocates;
        declaration->may_move = allocates && has_blocks;
        body = declaration;
      }
    };
    declare(block.match_buffers, false);
    declare(block.alloc_buffers, true);
    const bool guard_inside = PredicateUsesAxes(block);
    if (guard_inside) body = IfThenElse(block.origin, block.predicate, body);
    for (size_t i = block.axes.size(); i-- > 0;) {
      auto let = MakeScope<LetStmtNode>(block.origin, body);
      let->var = block.axes[i]->var;
      let->value = block.axes[i]->value;
      body = let;
    }
    return block.predicate && !guard_inside ? IfThenElse(block.origin, block.predicate, body)
                                            : body;
  }

  // The test is on the axis, not on a loop: a split or reversed reduction still starts once.
  static Stmt GuardedInit(const BlockNode& block) {
    PrimExpr first;
    for (const BlockAxis& axis : block.axes) {
      if (axis->kind != AxisKind::kReduce) continue;
      const PrimExpr at_start = Binary(BinaryOp::kEq, axis->var, axis->domain->begin);
      first = first ? Binary(BinaryOp::kAnd, first, at_start) : at_start;
    }
    return first ? IfThenElse(block.origin, first, block.init) : block.init;
  }

  int blocks_ = 0;
};

}  // namespace

PrimFunc LowerBlocks(const PrimFunc& kernel) { return BlockLowerer().RewriteFunction(kernel); }

}  // namespace loopscope::inline passes
