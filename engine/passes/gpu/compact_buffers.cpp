#include <map>
#include <set>

#include "arith/accesses.h"
#include "arith/affine_form.h"
#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/gpu/lower_for_gpu.h"
#include "passes/relocate_buffers.h"

namespace loopscope::inline passes::gpu {
namespace {

class RegionFinder {
 public:
  RegionFinder(Buffer buffer, std::vector<arith::Access> accesses)
      : buffer_(std::move(buffer)), accesses_(std::move(accesses)) {}

  Relocation Find() const {
    const std::vector<Stmt>& path = accesses_[0].path;
    const size_t top = Launch(path[0]).threads.size();
    size_t depth = arith::CommonDepth(accesses_) - 1;
    // A value may be carried over any loop that does not choose its place.
    for (size_t outer = top; outer < depth && IsUpdated(); ++outer) {
      const auto* loop = path[outer].As<ForNode>();
      if (path[outer].As<WhileNode>() != nullptr ||
          (loop != nullptr && !IsIndexedBy(loop->loop_var)))
        depth = outer;
    }
    if (depth > top && MayReadEarlierIteration(depth)) depth = top;
    return Shrink(accesses_, path[depth], [&](const arith::Access& access, size_t axis) {
      return SplitAt(access, axis, depth);
    });
  }

 private:
  bool IsUpdated() const {
    return std::ranges::adjacent_find(accesses_,
                                      [](const arith::Access& a, const arith::Access& b) {
                                        return b.writes && a.statement() == b.statement();
                                      }) != accesses_.end();
  }

  bool IsIndexedBy(const Var& var) const {
    return std::ranges::any_of(accesses_, [&](const arith::Access& access) {
      return std::ranges::any_of(access.indices,
                                 [&](const PrimExpr& index) { return Uses(index, var); });
    });
  }

  std::optional<SplitIndex> SplitAt(const arith::Access& access, size_t axis, size_t depth) const {
    arith::Bounds known;
    std::set<const VarNode*> varying;
    for (size_t i = 0; i < access.path.size(); ++i) {
      const auto* thread = access.path[i].As<LaunchThreadNode>();
      if (thread != nullptr && thread->thread.starts_with("threadIdx") &&
          buffer_->scope != "local") {
        varying.insert(thread->var.get());
        known.Assume(thread->var, {0, ConstantInt(thread->extent).value_or(1) - 1});
      }
      // A let outside may still hold a thread's index.
      const auto* let = access.path[i].As<LetStmtNode>();
      if (i < depth && (let == nullptr || buffer_->scope == "local")) continue;
      for (const Var& var : BoundVars(access.path[i])) varying.insert(var.get());
      if (const auto* loop = access.path[i].As<ForNode>();
          loop != nullptr && ConstantInt(loop->begin) && ConstantInt(loop->end))
        known.Assume(loop->loop_var,
                     {known.Bound(loop->begin).low, known.Bound(loop->end).high - 1});
    }
    return Split(access.indices[axis], varying, known);
  }

  // Whether the accesses are to different regions, or one reads before what any writes.
  bool MayReadEarlierIteration(size_t depth) const {
    for (size_t axis = 0; axis < buffer_->shape.size(); ++axis) {
      std::vector<SplitIndex> parts;
      int64_t first = INT64_MAX;
      int64_t first_written = INT64_MAX;
      for (const arith::Access& access : accesses_) {
        const std::optional<SplitIndex> one = SplitAt(access, axis, depth);
        if (!one) break;
        parts.push_back(*one);
        if (one->fixed != parts[0].fixed) return true;
        first = std::min(first, one->rest.low);
        if (access.writes) first_written = std::min(first_written, one->rest.low);
      }
      if (parts.size() == accesses_.size() && first < first_written) return true;
    }
    return false;
  }

  Buffer buffer_;
  std::vector<arith::Access> accesses_;  // From their launch down.
};

}  // namespace

PrimFunc CompactBuffers(const PrimFunc& kernel) {
  std::map<const VarNode*, std::vector<arith::Access>> by_memory;
  MapLaunches(kernel, [&](const Stmt& launch) {
    for (arith::Access& access : arith::ListAccesses(launch))
      by_memory[access.buffer->data.get()].push_back(std::move(access));
    return launch;
  });
  std::map<const DeclBufferNode*, Relocation> relocations;
  WalkNodes<DeclBufferNode>(kernel->body, [&](const DeclBufferNode& declaration) {
    const Buffer& buffer = declaration.buffer;
    const std::vector<arith::Access>& accesses = by_memory[buffer->data.get()];
    // One that is seen through a view, or by several launches, stays as it is.
    const auto is_plain = [&](const arith::Access& one) {
      return one.buffer == buffer && one.path[0] == accesses[0].path[0];
    };
    if (declaration.allocates &&
        (buffer->scope == "local" || buffer->scope.starts_with("shared")) && !accesses.empty() &&
        std::ranges::all_of(accesses, is_plain))
      relocations[&declaration] = RegionFinder(buffer, accesses).Find();
  });
  return RelocateBuffers(kernel, relocations);
}

}  // namespace loopscope::inline passes::gpu
