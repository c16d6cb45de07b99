#include "passes/bound_loop.h"

#include "ir/make_expr.h"
#include "ir/visit.h"

namespace loopscope::inline passes {

std::optional<BoundLoop> AsBoundLoop(const ObjectRef& node) {
  if (const auto* launch = node.As<LaunchThreadNode>())
    return BoundLoop{launch->thread, launch->var, IntImm(0), launch->extent};
  const auto* loop = node.As<ForNode>();
  if (loop == nullptr || loop->kind != ForKind::kThreadBinding) return std::nullopt;
  return BoundLoop{loop->thread, loop->loop_var, loop->begin, loop->TripCount(), loop->step};
}

bool HasBoundLoop(const Stmt& stmt) {
  bool found = false;
  Walk(stmt, [&](const ObjectRef& node) { found = found || AsBoundLoop(node); });
  return found;
}

}  // namespace loopscope::inline passes
