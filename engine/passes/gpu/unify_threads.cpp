#include <map>

#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "passes/bound_loop.h"
#include "passes/gpu/lower_for_gpu.h"
#include "passes/thread_hazards.h"

namespace loopscope::inline passes::gpu {
namespace {

// A thread that a loop does not reach must still come to every barrier. So the test that keeps it
// out goes around single stores and blocks, and never around a loop.
class ThreadUnifier : public Substituter {
 public:
  Stmt Unify(const Stmt& stmt) {
    Walk(stmt, [this](const ObjectRef& node) {
      if (const std::optional<BoundLoop> loop = AsBoundLoop(node);
          loop && !IsVirtualThread(loop->tag))
        AddThread(*loop, node.As<StmtNode>()->origin);
    });
    Launch launch(Sequence({}));
    for (const auto& [tag, thread] : threads_) launch.threads.push_back(thread);
    launch.body = RewriteStmt(stmt);
    return launch.Build();
  }

  Stmt RewriteStmt(const Stmt& stmt) override {
    if (const std::optional<BoundLoop> loop = AsBoundLoop(stmt)) return Enter(*loop, stmt);
    RefuseGlobalScratch(stmt);
    if (is_guarded_ || !IsLeaf(stmt)) {
      const int repeats = stmt.As<ForNode>() != nullptr || stmt.As<WhileNode>() != nullptr ? 1 : 0;
      plain_loops_ += repeats;
      Stmt rewritten = Substituter::RewriteStmt(stmt);
      plain_loops_ -= repeats;
      return rewritten;
    }
    is_guarded_ = true;
    Stmt leaf = Substituter::RewriteStmt(stmt);
    is_guarded_ = false;
    return Guarded(leaf);
  }

 private:
  // In a launch it would become an array of each thread's own.
  static void RefuseGlobalScratch(const Stmt& stmt) {
    std::vector<std::string> names;
    if (const auto* memory = stmt.As<AllocateNode>();
        memory != nullptr && memory->scope.starts_with("global"))
      names.push_back(memory->buffer_var->name);
    if (const auto* declared = stmt.As<DeclBufferNode>();
        declared != nullptr && declared->allocates && declared->buffer->scope.starts_with("global"))
      names.push_back(declared->buffer->name);
    if (const auto* block = stmt.As<BlockNode>()) {
      for (const Buffer& buffer : block->alloc_buffers) {
        if (buffer->scope.starts_with("global")) names.push_back(buffer->name);
      }
    }
    if (names.empty()) return;
    Walk(stmt, [&](const ObjectRef& node) {
      if (const std::optional<BoundLoop> loop = AsBoundLoop(node);
          loop && !IsVirtualThread(loop->tag) && !IsConstant(loop->extent, 1))
        throw InputError(stmt->origin.position,
                         "{} is made in a launch for several threads, so its scope must be shared",
                         names[0]);
    });
  }

  void AddThread(const BoundLoop& loop, const Origin& origin) {
    if (std::ranges::count(kThreadTags, loop.tag) == 0)
      throw InputError(origin.position, "CUDA has no thread index called {}", loop.tag);
    const bool is_block = loop.tag.starts_with("blockIdx");
    if (!is_block && !ConstantInt(loop.extent))
      throw InputError(origin.position, "the extent of {} must be a constant", loop.tag);
    Ref<LaunchThreadNode>& thread = threads_[loop.tag];
    if (thread && is_block)
      throw InputError(origin.position,
                       "{} is bound twice in one launch, whose blocks cannot wait for each other",
                       loop.tag);
    if (!thread || ConstantInt(thread->extent) < ConstantInt(loop.extent))
      thread = MakeThread(loop.tag, loop.extent, origin);
  }

  Stmt Enter(const BoundLoop& loop, const Stmt& stmt) {
    const Stmt body = stmt.As<ScopeNode>()->body;
    const auto outer = extents_;
    PrimExpr index = IntImm(0);
    Stmt result;
    if (!IsVirtualThread(loop.tag)) {
      if (loop.tag.starts_with("blockIdx") && plain_loops_ > 0)
        throw InputError(stmt->origin.position, "a loop on {} inside a plain loop is not supported",
                         loop.tag);
      index = threads_.at(loop.tag)->var;
      extents_.emplace(loop.tag, loop.extent);
    } else if (!IsConstant(loop.extent, 1)) {
      index = MakeVar(loop.var->name, loop.var->dtype);
    }
    PrimExpr value = Cast(loop.var->dtype, index);
    if (loop.step != 1) value = value * IntImm(loop.step);
    Set(loop.var,
        IsConstant(loop.begin, 0) ? value : Cast(loop.var->dtype, RewriteExpr(loop.begin) + value));
    result = RewriteStmt(body);
    extents_ = outer;
    if (!IsVirtualThread(loop.tag) || IsConstant(index, 0)) return result;
    auto plain = MakeScope<ForNode>(stmt->origin, result);
    plain->loop_var = Downcast<Var>(index);
    plain->begin = IntImm(0, index->dtype);
    plain->end = Cast(index->dtype, loop.extent);
    return plain;
  }

  // Also whatever reads memory to decide what comes next, which a thread that is kept out must not.
  static bool IsLeaf(const Stmt& stmt) {
    if (HasBoundLoop(stmt)) return false;
    bool is_leaf = stmt.As<BufferStoreNode>() != nullptr;
    if (const auto* block = stmt.As<BlockNode>())
      is_leaf = !Contains<ForNode>(block->body) && !Contains<BlockNode>(block->body);
    ForEachChild(stmt, [&](const ObjectRef& child) {
      is_leaf = is_leaf || (child.As<PrimExprNode>() != nullptr && Contains<BufferLoadNode>(child));
    });
    return is_leaf;
  }

  Stmt Guarded(const Stmt& leaf) const {
    bool is_private = true;
    WalkNodes<BufferStoreNode>(
        leaf, [&](const BufferStoreNode& store) { is_private &= store.buffer->scope == "local"; });
    PrimExpr guard;
    for (const auto& [tag, thread] : threads_) {
      const auto [first, last] = extents_.equal_range(tag);
      // Outside every loop on an index, one thread does the work; but each needs its own registers
      // set.
      PrimExpr extent = first == last && !is_private ? IntImm(1) : thread->extent;
      for (auto loop = first; loop != last; ++loop) {
        if (ConstantInt(loop->second) < ConstantInt(extent)) extent = loop->second;
      }
      if (SameInteger(extent, thread->extent)) continue;
      const PrimExpr inside = Binary(BinaryOp::kLt, thread->var, extent);
      guard = guard ? Binary(BinaryOp::kAnd, guard, inside) : inside;
    }
    if (!guard) return leaf;
    if (leaf.As<BlockNode>() == nullptr) return IfThenElse(leaf->origin, guard, leaf);
    auto block = make_object<BlockNode>(*leaf.As<BlockNode>());
    block->predicate = block->predicate ? Binary(BinaryOp::kAnd, guard, block->predicate) : guard;
    return block;
  }

  std::map<std::string, Ref<LaunchThreadNode>> threads_;
  std::multimap<std::string, PrimExpr> extents_;  // Of the loops around.
  int plain_loops_ = 0;
  bool is_guarded_ = false;
};

}  // namespace

PrimFunc UnifyThreads(const PrimFunc& kernel) {
  return MapLaunches(kernel, [](const Stmt& stmt) {
    return HasBoundLoop(stmt) ? ThreadUnifier().Unify(stmt) : stmt;
  });
}

}  // namespace loopscope::inline passes::gpu
