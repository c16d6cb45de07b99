#include "passes/vector_lanes.h"

#include "arith/dependences.h"
#include "ir/visit.h"

namespace loopscope::inline passes {

Lanes ClassifyLanes(const ForNode& loop, const arith::Context& around) {
  const std::vector<arith::Dependence> broken =
      arith::CarriedDependences(loop, around, arith::Direction::kBackward);
  const bool overlap = std::ranges::any_of(broken, [](const arith::Dependence& one) {
    return one.example && one.source.writes != one.sink.writes;
  });
  if (overlap) return Lanes::kOverlapping;
  return broken.empty() ? Lanes::kIndependent : Lanes::kUnproved;
}

std::set<const StmtNode*> FindIndependentLanes(
    const PrimFunc& kernel, const std::function<bool(const ForNode&)>& is_wanted) {
  std::map<const StmtNode*, bool> verdicts;  // A pass may have put one node in two places.
  arith::WalkLoops(kernel->body, [&](const ForNode& loop, const arith::Context& around) {
    if (loop.kind != ForKind::kVectorized || !is_wanted(loop)) return;
    bool& verdict = verdicts.try_emplace(&loop, true).first->second;
    verdict = verdict && !HasJump(loop.body) && ClassifyLanes(loop, around) == Lanes::kIndependent;
  });
  std::set<const StmtNode*> independent;
  for (const auto& [loop, verdict] : verdicts) {
    if (verdict) independent.insert(loop);
  }
  return independent;
}

std::vector<Origin> FindOverlappingLanes(const PrimFunc& kernel) {
  std::vector<Origin> found;
  if (kernel->attrs.Get(kFromOperators)) return found;
  arith::WalkLoops(kernel->body, [&](const ForNode& loop, const arith::Context& around) {
    if (loop.kind == ForKind::kVectorized && ClassifyLanes(loop, around) == Lanes::kOverlapping)
      found.push_back(loop.origin);
  });
  return found;
}

}  // namespace loopscope::inline passes
