#include "schedule/blocks.h"

#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "schedule/guards.h"
#include "schedule/scratch.h"

namespace loopscope::schedule {
namespace {

class BlockOpener : public Substituter {
 public:
  // A window is never declared again, so it stays the one that the accesses name.
  Buffer RewriteBuffer(const Buffer& buffer) override {
    return buffer->source ? buffer : Substituter::RewriteBuffer(buffer);
  }

  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    const auto* load = expr.As<BufferLoadNode>();
    if (load == nullptr || !load->buffer->source) return Substituter::RewriteExpr(expr);
    const arith::Element under = arith::ThroughWindows({load->buffer, load->indices});
    return RewriteExpr(BufferLoad(under.buffer, under.indices, load->position));
  }

  Stmt RewriteStmt(const Stmt& stmt) override {
    if (const auto* block = stmt.As<BlockNode>()) return Open(*block);
    if (const auto* store = stmt.As<BufferStoreNode>(); store != nullptr && store->buffer->source)
      return RewriteStmt(MakeStore(
          stmt->origin, arith::ThroughWindows({store->buffer, store->indices}), store->value));
    if (const auto* let = stmt.As<LetStmtNode>(); let != nullptr && IsIndex(let->value)) {
      Set(let->var, RewriteExpr(let->value));
      return RewriteStmt(let->body);
    }
    if (const auto* window = stmt.As<DeclBufferNode>(); window != nullptr && window->buffer->source)
      return RewriteStmt(window->body);
    Stmt rewritten = Substituter::RewriteStmt(stmt);
    if (rewritten == stmt) return stmt;
    if (const IfThenElseNode* guard = AsGuard(rewritten))
      return Guarded(guard->condition, guard->then_case);
    const auto* sequence = rewritten.As<SeqStmtNode>();
    return sequence != nullptr ? Sequence(sequence->stmts) : rewritten;
  }

 private:
  static bool IsIndex(const PrimExpr& value) {
    return arith::IsIndexType(value->dtype) && CanSpeculate(value);
  }

  Stmt Open(const BlockNode& block) {
    PrimExpr is_first;
    std::vector<ObjectPtr<LetStmtNode>> loaded;
    for (const BlockAxis& axis : block.axes) {
      const PrimExpr value = Cast(axis->var->dtype, RewriteExpr(axis->value));
      if (CanSpeculate(value)) {
        Set(axis->var, value);
      } else {
        loaded.push_back(MakeScope<LetStmtNode>(block.origin, nullptr));
        loaded.back()->var = axis->var;
        loaded.back()->value = value;
      }
      if (axis->kind != AxisKind::kReduce) continue;
      const PrimExpr starts = Binary(BinaryOp::kEq, axis->var, axis->domain->begin);
      is_first = is_first ? Binary(BinaryOp::kAnd, is_first, starts) : starts;
    }
    Stmt body = block.body;
    if (block.init)
      body =
          Sequence({is_first ? IfThenElse(block.origin, is_first, block.init) : block.init, body});
    for (const auto* buffers : {&block.match_buffers, &block.alloc_buffers}) {
      for (size_t i = buffers->size(); i-- > 0;) {
        auto declaration = MakeScope<DeclBufferNode>(block.origin, body);
        declaration->buffer = (*buffers)[i];
        declaration->allocates = buffers == &block.alloc_buffers;
        body = declaration;
      }
    }
    body = RewriteStmt(body);
    const bool guards_inside = PredicateUsesAxes(block);
    if (guards_inside) body = UnderPredicate(block, body);
    for (size_t i = loaded.size(); i-- > 0;) {
      loaded[i]->body = body;
      body = loaded[i];
    }
    return block.predicate && !guards_inside ? UnderPredicate(block, body) : body;
  }

  Stmt UnderPredicate(const BlockNode& block, const Stmt& body) {
    const PrimExpr predicate = RewriteExpr(block.predicate);
    return CanSpeculate(predicate) ? Guarded(predicate, body)
                                   : IfThenElse(block.origin, predicate, body);
  }
};

// Lowering gives a block's buffer to the innermost loop that can own it, but only while blocks use
// it. So it is done here for good.
void SinkBuffer(Draft& draft, const Buffer& buffer) {
  std::vector<arith::Access> accesses = arith::ListAccesses(draft.kernel->body);
  std::erase_if(accesses, [&](const auto& one) { return one.buffer->data != buffer->data; });
  std::vector<Var> loops;
  for (size_t i = 0; !accesses.empty() && i < arith::CommonDepth(accesses); ++i) {
    const auto* loop = accesses.front().path[i].As<ForNode>();
    if (loop != nullptr && loop->kind == ForKind::kVectorized) break;
    if (loop != nullptr) loops.push_back(loop->loop_var);
  }
  while (!loops.empty() && !Privatise(draft, buffer, loops.back())) loops.pop_back();
}

}  // namespace

Stmt WithoutBlocks(const Stmt& stmt) { return BlockOpener().RewriteStmt(stmt); }

void OpenBlocks(Draft& draft, const Var& loop) {
  const std::vector<Stmt> path = draft.Find(loop).Inside().path;
  const Stmt nest = *std::ranges::find_if(path, [&](const Stmt& stmt) {
    const auto* block = stmt.As<BlockNode>();
    return stmt.As<ForNode>() != nullptr ||
           (block != nullptr && (stmt != path[0] || !block->match_buffers.empty()));
  });
  const Stmt opened = WithoutBlocks(nest);
  if (opened == nest) return;
  std::vector<Buffer> movable;
  for (const arith::Access& access : arith::ListAccesses(nest)) {
    if (std::ranges::count(movable, access.buffer) == 0 &&
        FindAllocation(draft.kernel, access.buffer).As<BlockNode>() != nullptr)
      movable.push_back(access.buffer);
  }
  draft.Replace(nest, opened);
  for (const Buffer& buffer : movable) SinkBuffer(draft, buffer);
}

}  // namespace loopscope::schedule
