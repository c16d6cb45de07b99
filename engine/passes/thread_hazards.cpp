#include "passes/thread_hazards.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "arith/accesses.h"
#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "passes/bound_loop.h"

namespace loopscope::inline passes {
namespace {

using VarSet = std::set<const VarNode*>;

struct ThreadLoop {
  const VarNode* var = nullptr;
  std::string tag;
  Origin origin;
  bool is_single = false;
  int loops_around = 0;
  const StmtNode* node = nullptr;
  size_t first = 0;  // Its accesses are [first, last).
  size_t last = 0;
};

struct ScopedStorage {
  std::string name;
  std::string scope;
  int loops_around = 0;
};

struct MemoryAccess {
  const VarNode* data = nullptr;
  bool writes = false;
  bool is_constant = false;  // It writes a literal.
  std::vector<PrimExpr> indices;
  VarSet address;  // The loop variables that the address depends on.
  VarSet inputs;   // Those, and the ones of its value and its conditions.
  const BlockNode* block = nullptr;
  VarSet reduced;  // The loop variables of its block's reduce axes.
};

// The accesses and thread loops of a kernel, with lets and axes traced back to loop variables.
class ThreadedAccesses {
 public:
  explicit ThreadedAccesses(const PrimFunc& kernel) {
    Declare(kernel->body, 0);
    for (const arith::Access& access : arith::ListAccesses(kernel->body)) {
      for (ThreadLoop& loop : threads) {
        if (std::ranges::count(access.path, loop.node, &Stmt::get) == 0) continue;
        if (loop.last == 0) loop.first = accesses.size();
        loop.last = accesses.size() + 1;
      }
      accesses.push_back(Traced(access));
    }
  }

  std::vector<MemoryAccess> accesses;
  std::vector<ThreadLoop> threads;  // Outer ones first.
  std::map<const VarNode*, ScopedStorage> storage;

 private:
  void AddVars(const PrimExpr& expr, VarSet& vars) const {
    WalkNodes<VarNode>(expr, [&](const VarNode& var) {
      const auto found = sources_.find(&var);
      if (found == sources_.end()) return void(vars.insert(&var));
      vars.insert(found->second.begin(), found->second.end());
    });
  }

  MemoryAccess Traced(const arith::Access& access) {
    MemoryAccess traced{.data = access.buffer->data.get(), .writes = access.writes};
    for (const PrimExpr& index : access.indices) {
      traced.indices.push_back(axes_.RewriteExpr(index));
      AddVars(index, traced.address);
    }
    traced.inputs = traced.address;
    for (const Stmt& stmt : access.path) {
      if (const auto* branch = stmt.As<IfThenElseNode>()) AddVars(branch->condition, traced.inputs);
      const auto* block = stmt.As<BlockNode>();
      if (block == nullptr) continue;
      traced.block = block;
      if (block->predicate) AddVars(block->predicate, traced.inputs);
      for (const BlockAxis& axis : block->axes) {
        if (axis->kind == AxisKind::kReduce) AddVars(axis->value, traced.reduced);
      }
    }
    if (!access.writes) return traced;
    const PrimExpr& stored = access.path.back().As<BufferStoreNode>()->value;
    AddVars(stored, traced.inputs);
    traced.is_constant = stored.As<IntImmNode>() != nullptr || stored.As<FloatImmNode>() != nullptr;
    return traced;
  }

  // Notes all that `stmt` and the statements in it declare. `loops` counts those around it.
  void Declare(const Stmt& stmt, int loops) {
    const auto declare = [&](const Var& data, const std::string& name, const std::string& scope) {
      if (!scope.starts_with("global")) storage.try_emplace(data.get(), name, scope, loops);
    };
    for (const Buffer& buffer : DeclaredBuffers(stmt))
      declare(buffer->data, buffer->name, buffer->scope);
    if (const auto* memory = stmt.As<AllocateNode>())
      declare(memory->buffer_var, memory->buffer_var->name, memory->scope);
    if (const auto* let = stmt.As<LetStmtNode>()) AddVars(let->value, sources_[let->var.get()]);
    if (const auto* block = stmt.As<BlockNode>()) {
      for (const BlockAxis& axis : block->axes) {
        axes_.Set(axis->var, axes_.RewriteExpr(axis->value));
        AddVars(axis->value, sources_[axis->var.get()]);
      }
    }
    const std::optional<BoundLoop> thread = AsBoundLoop(stmt);
    if (thread)
      threads.push_back({thread->var.get(), thread->tag, stmt->origin,
                         IsConstant(thread->extent, 1), loops, stmt.get()});
    const bool repeats = thread || stmt.As<ForNode>() != nullptr || stmt.As<WhileNode>() != nullptr;
    ForEachChild(stmt, [&](const ObjectRef& child) {
      if (child.As<StmtNode>() != nullptr)
        Declare(Downcast<Stmt>(child), loops + (repeats ? 1 : 0));
    });
  }

  Substituter axes_;
  std::map<const VarNode*, VarSet> sources_;
};

class HazardFinder {
 public:
  explicit HazardFinder(const PrimFunc& kernel) : listed_(kernel) {
    for (const ThreadLoop& loop : listed_.threads) {
      if (loop.is_single) continue;
      for (const MemoryAccess& write : Inside(loop)) {
        if (write.writes && !loop.tag.starts_with("blockIdx")) CheckWrite(loop, write);
      }
      for (const ThreadLoop& inner : listed_.threads) {
        const bool is_inside =
            &inner > &loop && inner.first >= loop.first && inner.last <= loop.last;
        if (is_inside && inner.tag == loop.tag && !IsVirtualThread(inner.tag) &&
            !CanRepeat(inner, loop))
          Add(inner, fmt::format("nested loops on {} are one thread, which needs a GPU", loop.tag));
      }
    }
  }

  std::vector<ThreadHazard> hazards;

 private:
  std::span<const MemoryAccess> Inside(const ThreadLoop& loop) const {
    return std::span(listed_.accesses).subspan(loop.first, loop.last - loop.first);
  }

  void Add(const ThreadLoop& loop, std::string message) {
    hazards.push_back({loop.origin, std::move(message)});
  }

  void CheckWrite(const ThreadLoop& loop, const MemoryAccess& write) {
    const auto found = listed_.storage.find(write.data);
    if (found == listed_.storage.end()) return;
    const ScopedStorage& storage = found->second;
    if (storage.scope.starts_with("shared")) {
      if (IsReadByOthers(loop, write))
        Add(loop,
            fmt::format("threads exchange values through the shared buffer {}, which needs a GPU",
                        storage.name));
    } else if (storage.loops_around <= loop.loops_around && OutlivesThread(loop, write, storage)) {
      Add(loop, fmt::format("each thread needs its own copy of the {} buffer {}, which needs a GPU",
                            storage.scope, storage.name));
    }
  }

  bool IsReadByOthers(const ThreadLoop& loop, const MemoryAccess& write) const {
    if (!write.inputs.contains(loop.var)) return false;  // Every thread writes all of it.
    return std::ranges::any_of(Inside(loop), [&](const MemoryAccess& read) {
      if (read.writes || read.data != write.data) return false;
      const bool is_own = write.address.contains(loop.var) ||
                          (write.reduced.contains(loop.var) && read.block == write.block);
      return !is_own || !std::ranges::equal(read.indices, write.indices, SameInteger);
    });
  }

  bool OutlivesThread(const ThreadLoop& loop, const MemoryAccess& write,
                      const ScopedStorage& storage) const {
    if (write.address.contains(loop.var) || write.reduced.contains(loop.var)) return false;
    if (write.is_constant && !write.inputs.contains(loop.var)) return false;
    const std::span inside = Inside(loop);
    const auto count = [&](const auto& range) {
      return std::ranges::count(range, write.data, &MemoryAccess::data);
    };
    const MemoryAccess& first = *std::ranges::find(inside, write.data, &MemoryAccess::data);
    const bool may_carry = storage.loops_around < loop.loops_around && !first.writes;
    return may_carry || count(inside) < count(listed_.accesses);
  }

  // Whether each thread of `outer` may do the work of all the threads of `inner`.
  bool CanRepeat(const ThreadLoop& inner, const ThreadLoop& outer) const {
    return std::ranges::none_of(Inside(inner), [&](const MemoryAccess& access) {
      if (access.inputs.contains(outer.var)) return true;
      if (access.writes) return false;
      const auto is_written = [&](const MemoryAccess& other) {
        return other.writes && other.data == access.data;
      };
      const bool starts_again = access.block != nullptr && access.block->init;
      return (!starts_again && std::ranges::any_of(Inside(inner), is_written)) ||
             std::ranges::any_of(Inside(outer), [&](const MemoryAccess& other) {
               return is_written(other) && other.inputs.contains(outer.var);
             });
    });
  }

  ThreadedAccesses listed_;
};

}  // namespace

std::vector<ThreadHazard> FindThreadHazards(const PrimFunc& kernel) {
  return HasBoundLoop(kernel->body) ? HazardFinder(kernel).hazards : std::vector<ThreadHazard>();
}

}  // namespace loopscope::inline passes
