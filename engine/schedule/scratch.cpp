#include "schedule/scratch.h"

#include "arith/dependences.h"
#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "schedule/blocks.h"
#include "schedule/box.h"

namespace loopscope::schedule {
namespace {

Buffer Reshaped(const Buffer& buffer, const Array<PrimExpr>& shape) {
  auto reshaped = MakeBuffer(buffer->name, shape, buffer->dtype);
  reshaped->scope = buffer->scope;
  reshaped->position = buffer->position;
  return reshaped;
}

// Moves the first allocation in `loop` one statement further out. Returns whether there was one.
bool RaiseAllocation(Draft& draft, const Var& loop) {
  const std::vector<arith::Access> accesses = draft.Find(loop).Accesses();
  const size_t depth = draft.Find(loop).around.path.size();
  for (const arith::Access& access : accesses) {
    for (size_t at = depth + 1; at < access.path.size(); ++at) {
      const auto* declaration = access.path[at].As<DeclBufferNode>();
      if (declaration == nullptr || !declaration->allocates) continue;
      const Stmt& parent = access.path[at - 1];
      if (const auto* around = parent.As<ForNode>()) {
        Expand(draft, around->loop_var);
        return true;
      }
      if (parent.As<BlockNode>() != nullptr ||
          !std::ranges::all_of(LayoutExprs(declaration->buffer),
                               [](const PrimExpr& one) { return ConstantInt(one).has_value(); }))
        throw InputError("the lanes of {} would share {}", loop->name, declaration->buffer->name);
      draft.Replace(parent, Declare(declaration->origin, declaration->buffer, parent));
      draft.Replace(access.path[at], declaration->body);
      return true;
    }
  }
  return false;
}

}  // namespace

Stmt FindAllocation(const PrimFunc& kernel, const Buffer& buffer) {
  Stmt found;
  WalkNodes<StmtNode>(kernel->body, [&](const StmtNode& node) {
    const Stmt stmt(&node);
    if (std::ranges::count(DeclaredBuffers(stmt), buffer) > 0 &&
        std::ranges::count(BoundVars(stmt), buffer->data) > 0)
      found = stmt;
  });
  return found;
}

void RemoveAllocation(Draft& draft, const Buffer& buffer) {
  const Stmt allocation = FindAllocation(draft.kernel, buffer);
  const auto* block = allocation.As<BlockNode>();
  if (block == nullptr) return draft.Replace(allocation, allocation.As<ScopeNode>()->body);
  auto copy = make_object<BlockNode>(*block);
  copy->alloc_buffers = {};
  for (const Buffer& other : block->alloc_buffers) {
    if (other != buffer) copy->alloc_buffers.push_back(other);
  }
  draft.Replace(allocation, copy);
}

bool Privatise(Draft& draft, const Buffer& buffer, const Var& loop) {
  const Stmt allocation = FindAllocation(draft.kernel, buffer);
  LoopSite site = draft.Find(loop);
  if (!allocation || std::ranges::count(site.around.path, allocation) == 0) return false;
  const size_t depth = site.around.path.size();
  std::vector<arith::Access> accesses = arith::ListAccesses(draft.kernel->body);
  std::erase_if(accesses, [&](const auto& one) { return one.buffer->data != buffer->data; });
  const auto is_plain_and_inside = [&](const arith::Access& access) {
    return access.path.size() > depth + 1 && access.path[depth] == site.loop &&
           access.as_written.buffer == buffer && AccessType(buffer, access.indices).lanes() == 1;
  };
  if (accesses.empty() || !std::ranges::all_of(accesses, is_plain_and_inside) ||
      !arith::ReadsOnlyOwnWrites(accesses, depth))
    return false;
  if (Contains<BlockNode>(site.loop)) {
    // That moves some buffers by itself.
    OpenBlocks(draft, loop);
    return !FindAllocation(draft.kernel, buffer) || Privatise(draft, buffer, loop);
  }
  const Box box(accesses, depth + 1);
  const Buffer own = Reshaped(buffer, box.Shape());
  const Stmt body = Redirected(site.loop->body, buffer, [&](const Array<PrimExpr>& indices) {
    return arith::Element{own, box.InCopy(indices)};
  });
  draft.Replace(site.loop, LoopAround(*site.loop, Declare(site.loop->origin, own, body)));
  RemoveAllocation(draft, buffer);
  draft.has_fixed_sizes = true;
  return true;
}

void Expand(Draft& draft, const Var& loop) {
  if (Contains<BlockNode>(draft.Find(loop).loop)) OpenBlocks(draft, loop);
  const LoopSite site = draft.Find(loop);
  const auto* declaration = site.loop->body.As<DeclBufferNode>();
  if (declaration == nullptr) return;  // Opening the blocks moved it further in.
  const Buffer& old = declaration->buffer;
  const auto changes = [&](const PrimExpr& expr) {
    return Uses(expr, loop) || !CanSpeculate(expr);
  };
  if (!declaration->allocates || std::ranges::any_of(LayoutExprs(old), changes))
    throw InputError("{}, which line {} declares, cannot be moved out of the loop {}", old->name,
                     declaration->origin.position.line, loop->name);
  const std::vector<arith::Access> accesses = AccessesOf(old, site.Accesses());
  // The new axis follows those that only tell fields apart, as in `s[0]` and `s[1]`.
  size_t place = 0;
  while (place < old->shape.size() &&
         std::ranges::all_of(
             accesses,
             [&](const auto& access) { return ConstantInt(access.indices[place]).has_value(); }))
    ++place;
  const auto with_axis = [&](const Array<PrimExpr>& items, const PrimExpr& item) {
    Array<PrimExpr> result;
    for (size_t axis = 0; axis <= items.size(); ++axis) {
      if (axis == place) result.push_back(item);
      if (axis < items.size() && !IsConstant(old->shape[axis], 1)) result.push_back(items[axis]);
    }
    return result;
  };
  PrimExpr trips = site.loop->TripCount();
  if (trips.As<VarNode>() == nullptr && ConstantInt(trips) < 1)
    trips = Binary(BinaryOp::kMax, trips, NumberLike(1, trips));
  const Buffer wide = Reshaped(old, with_axis(old->shape, trips));
  const Stmt body = Redirected(declaration->body, old, [&](const Array<PrimExpr>& indices) {
    return arith::Element{wide, with_axis(indices, IterationNumber(*site.loop))};
  });
  draft.Replace(site.loop, Declare(declaration->origin, wide, LoopAround(*site.loop, body)));
}

void ExpandForLanes(const Draft& before, Draft& draft) {
  const std::vector<LoopSite> old_loops = before.Loops();
  for (const LoopSite& site : draft.Loops()) {
    if (site.loop->kind != ForKind::kVectorized || !Contains<DeclBufferNode>(site.loop) ||
        std::ranges::count(old_loops, site.loop, &LoopSite::loop) > 0)
      continue;
    while (RaiseAllocation(draft, site.loop->loop_var)) draft.has_fixed_sizes = true;
  }
}

}  // namespace loopscope::schedule
