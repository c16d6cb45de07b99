#include "passes/vector_lanes.h"

#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "passes/lower.h"

namespace loopscope {
namespace {

struct LaneAccess {
  Buffer buffer;
  std::vector<PrimExpr> indices;  // With lets written out.
  bool writes = false;
};

std::vector<LaneAccess> LaneAccesses(const ForNode& loop) {
  std::vector<LaneAccess> accesses;
  Substituter lets;
  const auto add = [&](const auto& access, bool writes) {
    accesses.push_back({access.buffer, {}, writes});
    for (const PrimExpr& index : access.indices)
      accesses.back().indices.push_back(lets.RewriteExpr(index));
  };
  Walk(loop.body, [&](const ObjectRef& node) {
    if (const auto* let = node.As<LetStmtNode>()) lets.Set(let->var, lets.RewriteExpr(let->value));
    if (const auto* load = node.As<BufferLoadNode>()) add(*load, false);
    if (const auto* store = node.As<BufferStoreNode>()) add(*store, true);
  });
  return accesses;
}

std::optional<int64_t> LaneStride(const PrimExpr& index, const ForNode& loop) {
  if (!Uses(index, loop.loop_var)) return 0;
  return ConstantDifference(
      Substituter(loop.loop_var, loop.loop_var + IntImm(1)).RewriteExpr(index), index);
}

Lanes ClassifyPair(const LaneAccess& write, const LaneAccess& other, const ForNode& loop) {
  if (write.buffer != other.buffer) return Lanes::kUnproved;
  const bool is_same = std::ranges::equal(write.indices, other.indices, SameInteger);
  const int64_t trips = ConstantInt(loop.TripCount()).value_or(0);
  bool may_meet = false;
  for (size_t axis = 0; axis < write.indices.size(); ++axis) {
    const PrimExpr& index = write.indices[axis];
    const int64_t stride = LaneStride(index, loop).value_or(0);
    bool has_inner_var = false;
    WalkNodes<ForNode>(loop.body,
                       [&](const ForNode& inner) { has_inner_var |= Uses(index, inner.loop_var); });
    const std::optional<int64_t> gap = ConstantDifference(index, other.indices[axis]);
    if (gap == 0 && stride != 0 && !has_inner_var) return Lanes::kIndependent;
    if (gap && gap != 0 && std::abs(*gap) >= std::abs(stride) * trips) return Lanes::kUnproved;
    // Indices that differ by an outer variable are usually other rows.
    const bool crosses = gap ? gap != 0 : LaneStride(other.indices[axis], loop) != stride;
    may_meet |= crosses && stride != 0;
  }
  return may_meet && !is_same && !other.writes ? Lanes::kOverlapping : Lanes::kUnproved;
}

}  // namespace

Lanes ClassifyLanes(const ForNode& loop) {
  const std::vector<LaneAccess> accesses = LaneAccesses(loop);
  Lanes worst = Lanes::kIndependent;
  for (const LaneAccess& write : accesses) {
    if (!write.writes) continue;
    for (const LaneAccess& other : accesses) {
      if (other.buffer->data == write.buffer->data)
        worst = std::max(worst, ClassifyPair(write, other, loop));
    }
  }
  return worst;
}

std::vector<Origin> FindOverlappingLanes(const PrimFunc& kernel) {
  std::vector<Origin> found;
  WalkNodes<ForNode>(LowerBlocks(kernel)->body, [&](const ForNode& loop) {
    if (loop.kind == ForKind::kVectorized && ClassifyLanes(loop) == Lanes::kOverlapping)
      found.push_back(loop.origin);
  });
  return found;
}

}  // namespace loopscope
