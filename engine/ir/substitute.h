#pragma once

#include <unordered_map>

#include "ir/visit.h"

namespace loopscope {

/// Replaces variables by values of the same type.
class Substituter : public Rewriter {
 public:
  Substituter() = default;
  Substituter(const Var& var, PrimExpr value) { Set(var, std::move(value)); }

  void Set(const Var& var, PrimExpr value) { values_[var.get()] = std::move(value); }

  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    const auto found = values_.find(expr.get());
    return found != values_.end() ? found->second : Rewriter::RewriteExpr(expr);
  }

 private:
  std::unordered_map<const Object*, PrimExpr> values_;
};

inline bool Uses(const ObjectRef& node, const Var& var) {
  bool uses = false;
  WalkNodes<VarNode>(node, [&](const VarNode& one) { uses = uses || &one == var.get(); });
  return uses;
}

template <class Node>
bool Contains(const ObjectRef& root) {
  bool found = false;
  WalkNodes<Node>(root, [&](const Node& /*node*/) { found = true; });
  return found;
}

/// Whether a `return`, or a `break` of its own, can end the loop whose body this is.
inline bool EndsEarly(const ObjectRef& node, bool is_own = true) {
  if (const auto* call = node.As<CallNode>())
    return call->op == Intrinsic::kReturn || (call->op == Intrinsic::kBreak && is_own);
  if (node.As<ForNode>() != nullptr || node.As<WhileNode>() != nullptr) is_own = false;
  bool found = false;
  ForEachChild(node, [&](const ObjectRef& child) { found = found || EndsEarly(child, is_own); });
  return found;
}

}  // namespace loopscope
