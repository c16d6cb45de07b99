#include "passes/thread_hazards.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/bound_loop.h"

namespace loopscope {
namespace {

using VarSet = std::set<const VarNode*>;

struct ThreadLoop {
  const VarNode* var = nullptr;
  std::string tag;
  Origin origin;
  bool is_single = false;
  int loops_around = 0;
  size_t first = 0;  // Its accesses are [first, last).
  size_t last = 0;
};

std::optional<ThreadLoop> AsThreadLoop(const ObjectRef& node) {
  const std::optional<BoundLoop> loop = AsBoundLoop(node);
  if (!loop) return std::nullopt;
  return ThreadLoop{loop->var.get(), loop->tag, node.As<StmtNode>()->origin,
                    IsConstant(loop->extent, 1)};
}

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

// Lists every access in the order of the text, with lets and axes traced back to loop variables.
class AccessLister : public Rewriter {
 public:
  explicit AccessLister(const PrimFunc& kernel) { Visit(kernel->body); }

  // Replaces an axis, or a let of a variable, by its value.
  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    const auto found = aliases_.find(expr.As<VarNode>());
    return found != aliases_.end() ? found->second : Rewriter::RewriteExpr(expr);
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

  void Access(Buffer buffer, const Array<PrimExpr>& indices, const PrimExpr& stored) {
    MemoryAccess access{.data = buffer->data.get(),
                        .writes = static_cast<bool>(stored),
                        .block = block_,
                        .reduced = reduced_};
    for (const PrimExpr& index : indices) access.indices.push_back(RewriteExpr(index));
    for (; buffer->source; buffer = buffer->source->buffer) {
      for (const Range& range : buffer->source->ranges)
        access.indices.push_back(RewriteExpr(range->begin));
    }
    for (const PrimExpr& index : access.indices) AddVars(index, access.address);
    access.inputs = access.address;
    access.inputs.insert(guards_.begin(), guards_.end());
    if (stored) AddVars(stored, access.inputs);
    access.is_constant = stored.As<IntImmNode>() != nullptr || stored.As<FloatImmNode>() != nullptr;
    accesses.push_back(std::move(access));
  }

  void Declare(const Stmt& stmt) {
    const auto declare = [&](const Var& data, const std::string& name, const std::string& scope) {
      if (!scope.starts_with("global")) storage.try_emplace(data.get(), name, scope, loops_);
    };
    for (const Buffer& buffer : DeclaredBuffers(stmt))
      declare(buffer->data, buffer->name, buffer->scope);
    if (const auto* memory = stmt.As<AllocateNode>())
      declare(memory->buffer_var, memory->buffer_var->name, memory->scope);
    if (const auto* let = stmt.As<LetStmtNode>()) AddVars(let->value, sources_[let->var.get()]);
    if (const auto* branch = stmt.As<IfThenElseNode>()) AddVars(branch->condition, guards_);
    if (const auto* block = stmt.As<BlockNode>()) {
      block_ = block;
      for (const BlockAxis& axis : block->axes) {
        aliases_[axis->var.get()] = RewriteExpr(axis->value);
        AddVars(axis->value, sources_[axis->var.get()]);
        if (axis->kind == AxisKind::kReduce) AddVars(axis->value, reduced_);
      }
      if (block->predicate) AddVars(block->predicate, guards_);
    }
  }

  void VisitStatement(const Stmt& stmt) {
    const auto outer = std::tuple(guards_, reduced_, block_, loops_);
    Declare(stmt);
    const size_t index = threads.size();
    std::optional<ThreadLoop> thread = AsThreadLoop(stmt);
    if (thread) {
      thread->first = accesses.size();
      thread->loops_around = loops_;
      threads.push_back(*thread);
    }
    if (thread || stmt.As<ForNode>() != nullptr || stmt.As<WhileNode>() != nullptr) ++loops_;
    ForEachChild(stmt, [this](const ObjectRef& child) { Visit(child); });
    if (const auto* store = stmt.As<BufferStoreNode>())
      Access(store->buffer, store->indices, store->value);
    if (thread) threads[index].last = accesses.size();
    std::tie(guards_, reduced_, block_, loops_) = outer;
  }

  void Visit(const ObjectRef& node) {
    if (node.As<StmtNode>() != nullptr) return VisitStatement(Downcast<Stmt>(node));
    WalkNodes<BufferLoadNode>(
        node, [this](const BufferLoadNode& load) { Access(load.buffer, load.indices, nullptr); });
  }

  std::map<const VarNode*, PrimExpr> aliases_;
  std::map<const VarNode*, VarSet> sources_;
  VarSet guards_;
  VarSet reduced_;
  const BlockNode* block_ = nullptr;
  int loops_ = 0;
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

  AccessLister listed_;
};

}  // namespace

std::vector<ThreadHazard> FindThreadHazards(const PrimFunc& kernel) {
  return HasBoundLoop(kernel->body) ? HazardFinder(kernel).hazards : std::vector<ThreadHazard>();
}

}  // namespace loopscope
