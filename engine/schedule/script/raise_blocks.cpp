#include "schedule/script/raise_blocks.h"

#include "builder/infer_regions.h"
#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "schedule/box.h"
#include "schedule/legality.h"

namespace loopscope::schedule {
namespace {

class BlockRaiser {
 public:
  PrimFunc Raise(const PrimFunc& kernel) {
    const auto* old_root = kernel->body.As<BlockNode>();
    const bool has_root = old_root != nullptr && old_root->axes.empty();
    auto root = has_root ? make_object<BlockNode>(*old_root)
                         : MakeScope<BlockNode>(kernel->origin, kernel->body);
    root->name = "root";
    root->body = Visit(root->body, nullptr);
    for (const Buffer& buffer : hoisted_) root->alloc_buffers.push_back(buffer);
    auto raised = make_object<PrimFuncNode>(*kernel);
    raised->body = root;
    return raised;
  }

 private:
  // The store at the bottom of a perfect nest that accumulates into what `init` sets, or null.
  static const BufferStoreNode* UpdateAfter(const BufferStoreNode& init, Stmt nest) {
    if (nest.As<ForNode>() == nullptr) return nullptr;
    while (const auto* loop = nest.As<ForNode>()) {
      if (ConstantInt(loop->TripCount()) < 1) return nullptr;
      nest = loop->body;
    }
    const auto* update = nest.As<BufferStoreNode>();
    return update != nullptr && update->buffer == init.buffer && AccumulatingOp(*update) &&
                   SameIndices(update->indices, init.indices) && !IsChangedBy(init.value, nest)
               ? update
               : nullptr;
  }

  bool IsRectangular(const ForNode& loop) const {
    return loop.step == 1 && CanSpeculate(loop.TripCount()) &&
           std::ranges::none_of(loops_, [&](const ForNode* outer) {
             return Uses(loop.TripCount(), outer->loop_var);
           });
  }

  // A buffer that a loop declares gets an axis for each loop around it.
  Stmt Hoisted(const DeclBufferNode& declaration) {
    Array<PrimExpr> shape;
    for (const ForNode* loop : loops_) shape.push_back(loop->end);
    for (const PrimExpr& extent : declaration.buffer->shape) shape.push_back(extent);
    const Buffer& whole = hoisted_.emplace_back(
        MakeBuffer(declaration.buffer->name, shape, declaration.buffer->dtype));
    return Redirected(declaration.body, declaration.buffer, [&](const Array<PrimExpr>& indices) {
      arith::Element element{whole};
      for (const ForNode* loop : loops_) element.indices.push_back(loop->loop_var);
      for (const PrimExpr& index : indices) element.indices.push_back(index);
      return element;
    });
  }

  Stmt Visit(const Stmt& stmt, const BufferStoreNode* init) {
    if (stmt.As<BlockNode>() != nullptr) return stmt;
    if (const auto* store = stmt.As<BufferStoreNode>()) return InBlock(*store, init);
    if (const auto* loop = stmt.As<ForNode>(); loop != nullptr && IsRectangular(*loop)) {
      loops_.push_back(loop);
      const Stmt body = Visit(loop->body, init);
      loops_.pop_back();
      return LoopAround(*loop, body);
    }
    if (const auto* check = stmt.As<AssertStmtNode>();
        check != nullptr && IsConstant(check->condition, 1))
      return Visit(check->body, nullptr);
    if (const auto* own = stmt.As<DeclBufferNode>(); own != nullptr && own->allocates)
      return Visit(Hoisted(*own), nullptr);
    if (const auto* let = stmt.As<LetStmtNode>();
        let != nullptr && !IsChangedBy(let->value, let->body))
      return Visit(Substituter(let->var, let->value).RewriteStmt(let->body), nullptr);
    const auto* sequence = stmt.As<SeqStmtNode>();
    if (sequence == nullptr)
      throw InputError(stmt->origin.position,
                       "TVM schedules only blocks, and this statement cannot be written as one");
    Array<Stmt> parts;
    for (size_t i = 0; i < sequence->stmts.size(); ++i) {
      const auto* store = sequence->stmts[i].As<BufferStoreNode>();
      const bool starts = store != nullptr && i + 1 < sequence->stmts.size() &&
                          UpdateAfter(*store, sequence->stmts[i + 1]) != nullptr;
      if (starts) init_depth_ = loops_.size();
      parts.push_back(starts ? Visit(sequence->stmts[++i], store)
                             : Visit(sequence->stmts[i], nullptr));
    }
    return Sequence(parts);
  }

  Stmt InBlock(const BufferStoreNode& store, const BufferStoreNode* init) {
    auto block = MakeScope<BlockNode>(store.origin, nullptr);
    const int number = ++names_[store.buffer->name];
    block->name =
        number == 1 ? store.buffer->name : fmt::format("{}_{}", store.buffer->name, number);
    Substituter inside;
    for (size_t depth = 0; depth < loops_.size(); ++depth) {
      const Var& var = loops_[depth]->loop_var;
      const bool moves =
          std::ranges::any_of(store.indices, [&](const PrimExpr& one) { return Uses(one, var); });
      auto axis = make_object<BlockAxisNode>();
      axis->var = MakeVar("v_" + var->name, var->dtype);
      axis->kind = moves ? AxisKind::kSpatial : AxisKind::kOpaque;
      if (init != nullptr ? depth >= init_depth_ : !moves && AccumulatingOp(store))
        axis->kind = AxisKind::kReduce;
      axis->domain = MakeRange(loops_[depth]->begin, loops_[depth]->end);
      axis->value = var;
      inside.Set(var, axis->var);
      block->axes.push_back(axis);
    }
    block->body = inside.RewriteStmt(Stmt(&store));
    if (init != nullptr) block->init = inside.RewriteStmt(Stmt(init));
    const AccessedRegions regions = InferRegions(*block);
    block->reads = regions.reads;
    block->writes = regions.writes;
    return block;
  }

  std::vector<const ForNode*> loops_;
  size_t init_depth_ = 0;
  std::vector<Buffer> hoisted_;
  std::map<std::string, int> names_;
};

}  // namespace

PrimFunc RaiseBlocks(const PrimFunc& kernel) { return BlockRaiser().Raise(kernel); }

}  // namespace loopscope::schedule
