#include <set>

#include "arith/accesses.h"
#include "arith/affine_form.h"
#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/gpu/lower_for_gpu.h"

namespace loopscope::inline passes::gpu {
namespace {

class BarrierInserter : public Rewriter {
 public:
  BarrierInserter(const Launch& launch, std::set<const VarNode*> shared,
                  std::set<const VarNode*> own)
      : threads_(launch.BlockThreads()), shared_(std::move(shared)), own_(std::move(own)) {
    WalkNodes<BufferStoreNode>(launch.body, [this](const BufferStoreNode& store) {
      written_.insert(store.buffer->data.get());
    });
    for (const Var& thread : threads_) divergent_.insert(thread.get());
  }

  Stmt RewriteStmt(const Stmt& stmt) override {
    if (IsBarrier(stmt)) {
      pending_.clear();
      return stmt;
    }
    if (const auto* let = stmt.As<LetStmtNode>(); let != nullptr && Diverges(let->value))
      divergent_.insert(let->var.get());
    const bool is_whole =
        stmt.As<BufferStoreNode>() != nullptr || (ControlDiverges(stmt) && !HasBarrier(stmt));
    const bool repeats = stmt.As<ForNode>() != nullptr || stmt.As<WhileNode>() != nullptr;
    std::vector<arith::Access> all = SharedAccesses(stmt);
    if (is_whole) RequireNoExchange(stmt, all);
    // A barrier before a loop is cheaper than one in it.
    if (!is_whole && (!repeats || Conflict(all, all, stmt)))
      std::erase_if(all, [&](const arith::Access& one) { return one.statement() != stmt.get(); });
    const bool waits = Conflict(pending_, all);
    if (waits) pending_.clear();
    Stmt result = stmt;
    if (is_whole || (repeats && !all.empty() && !HasBarrier(stmt) &&
                     !Conflict(SharedAccesses(stmt), SharedAccesses(stmt), stmt))) {
      pending_.insert(pending_.end(), all.begin(), all.end());
    } else {
      result = Enter(stmt, all, repeats);
    }
    return waits ? Sequence({Barrier(stmt->origin), result}) : result;
  }

 private:
  static Stmt Barrier(const Origin& origin) {
    auto barrier = make_object<EvaluateNode>();
    barrier->origin = origin;
    barrier->value = Call(Intrinsic::kStorageSync, {StringImm("shared")});
    return barrier;
  }
  static bool IsBarrier(const ObjectRef& node) {
    const auto* call = node.As<EvaluateNode>() != nullptr
                           ? node.As<EvaluateNode>()->value.As<CallNode>()
                           : nullptr;
    return call != nullptr && call->op == Intrinsic::kStorageSync;
  }
  static bool HasBarrier(const Stmt& stmt) {
    bool found = false;
    Walk(stmt, [&](const ObjectRef& node) { found = found || IsBarrier(node); });
    return found;
  }

  Stmt Enter(const Stmt& stmt, const std::vector<arith::Access>& own, bool repeats) {
    for (const arith::Access& access : own) {
      if (access.statement() == stmt.get()) pending_.push_back(access);
    }
    const std::vector<arith::Access> before = pending_;
    if (const auto* branch = stmt.As<IfThenElseNode>()) {
      const Stmt then_case = RewriteStmt(branch->then_case);
      const std::vector<arith::Access> after = std::exchange(pending_, before);
      const Stmt else_case = branch->else_case ? RewriteStmt(branch->else_case) : nullptr;
      pending_.insert(pending_.end(), after.begin(), after.end());
      return IfThenElse(stmt->origin, branch->condition, then_case, else_case);
    }
    if (!repeats) return Rewriter::RewriteStmt(stmt);
    // Once to learn what an iteration leaves for the next, and again with that. A loop may also not
    // run.
    Rewriter::RewriteStmt(stmt);
    for (arith::Access& carried : pending_) {
      if (DependsOnLoop(carried, stmt)) carried.indices = {};
    }
    pending_.insert(pending_.end(), before.begin(), before.end());
    Stmt result = Rewriter::RewriteStmt(stmt);
    const auto* loop = stmt.As<ForNode>();
    if (loop == nullptr || ConstantInt(loop->TripCount()).value_or(0) < 1)
      pending_.insert(pending_.end(), before.begin(), before.end());
    return result;
  }

  // To shared or global memory that the launch writes.
  std::vector<arith::Access> SharedAccesses(const Stmt& stmt) const {
    std::vector<arith::Access> accesses = arith::ListAccesses(stmt);
    std::erase_if(accesses, [this](const arith::Access& one) {
      return !written_.contains(one.buffer->data.get()) || own_.contains(one.buffer->data.get());
    });
    return accesses;
  }

  bool Diverges(const PrimExpr& expr) const {
    bool diverges = Contains<BufferLoadNode>(expr);
    WalkNodes<VarNode>(
        expr, [&](const VarNode& var) { diverges = diverges || divergent_.contains(&var); });
    return diverges;
  }

  bool ControlDiverges(const Stmt& stmt) const {
    if (const auto* branch = stmt.As<IfThenElseNode>()) return Diverges(branch->condition);
    if (const auto* loop = stmt.As<ForNode>())
      return Diverges(loop->begin) || Diverges(loop->end) || EndsEarly(loop->body);
    return stmt.As<WhileNode>() != nullptr && Diverges(stmt.As<WhileNode>()->condition);
  }

  static bool DependsOnLoop(const arith::Access& access, const Stmt& stmt) {
    const auto* loop = stmt.As<ForNode>();
    return loop != nullptr && std::ranges::any_of(access.indices, [&](const PrimExpr& index) {
             return Uses(index, loop->loop_var);
           });
  }

  // Whether both are of one element, which belongs to one thread.
  bool IsOwn(const arith::Access& a, const arith::Access& b) const {
    const auto is_indexed_by = [&](const Var& thread) {
      return std::ranges::any_of(a.indices, [&](const PrimExpr& index) {
        return arith::AffineForm(index).CoefficientOf(thread) != 0;
      });
    };
    if (a.buffer != b.buffer || !std::ranges::equal(a.indices, b.indices, SameInteger))
      return false;
    // Threads that all wrote one element of global memory would be racing already.
    return shared_.contains(a.buffer->data.get())
               ? std::ranges::all_of(threads_, is_indexed_by)
               : std::ranges::any_of(a.indices,
                                     [this](const PrimExpr& at) { return Diverges(at); });
  }

  // Within one statement, the threads are taken not to race. `loop` is one that repeats them.
  bool Conflict(const std::vector<arith::Access>& earlier, const std::vector<arith::Access>& later,
                const Stmt& loop = nullptr) const {
    return std::ranges::any_of(earlier, [&](const arith::Access& a) {
      return std::ranges::any_of(later, [&](const arith::Access& b) {
        if (a.buffer->data != b.buffer->data || (!a.writes && !b.writes) || IsOwn(a, b))
          return false;
        const bool is_same =
            a.statement() == b.statement() && std::ranges::equal(a.indices, b.indices, SameInteger);
        return !(loop && is_same);
      });
    });
  }

  // No barrier can stand where only some threads come.
  void RequireNoExchange(const Stmt& stmt, const std::vector<arith::Access>& accesses) const {
    for (const arith::Access& write : accesses) {
      for (const arith::Access& read : accesses) {
        if (write.writes && !read.writes && write.buffer->data == read.buffer->data &&
            shared_.contains(write.buffer->data.get()) && write.statement() != read.statement() &&
            !std::ranges::equal(write.indices, read.indices, SameInteger))
          throw InputError(stmt->origin.position,
                           "threads exchange values through {} where only some of them come, so "
                           "they cannot wait for each other",
                           write.buffer->name);
      }
    }
  }

  std::vector<Var> threads_;
  std::set<const VarNode*> shared_;
  std::set<const VarNode*> own_;  // Of which each thread has a copy.
  std::set<const VarNode*> written_;
  std::set<const VarNode*> divergent_;
  std::vector<arith::Access> pending_;  // Since the last barrier.
};

}  // namespace

PrimFunc InsertBarriers(const PrimFunc& kernel) {
  std::set<const VarNode*> shared;
  std::set<const VarNode*> local;
  const auto note = [&](const std::string& scope, const Var& data) {
    if (!scope.starts_with("global"))
      (scope.starts_with("shared") ? shared : local).insert(data.get());
  };
  WalkNodes<AllocateNode>(kernel->body,
                          [&](const AllocateNode& one) { note(one.scope, one.buffer_var); });
  WalkNodes<DeclBufferNode>(
      kernel->body, [&](const DeclBufferNode& one) { note(one.buffer->scope, one.buffer->data); });
  return MapLaunches(kernel, [&](const Stmt& stmt) {
    const Launch launch(stmt);
    if (launch.BlockThreads().empty()) return stmt;
    std::set<const VarNode*> own = local;
    WalkNodes<AllocateNode>(stmt, [&](const AllocateNode& memory) {
      if (!memory.scope.starts_with("shared")) own.insert(memory.buffer_var.get());
    });
    WalkNodes<DeclBufferNode>(stmt, [&](const DeclBufferNode& one) {
      if (one.allocates && !one.buffer->scope.starts_with("shared"))
        own.insert(one.buffer->data.get());
    });
    return BarrierInserter(launch, shared, own).RewriteStmt(stmt);
  });
}

}  // namespace loopscope::inline passes::gpu
