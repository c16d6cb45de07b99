#pragma once

#include <unordered_map>

#include "ir/visit.h"

namespace loopscope::inline ir {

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

/// The same loop with another body.
inline Stmt LoopAround(const ForNode& loop, const Stmt& body) {
  auto copy = make_object<ForNode>(loop);
  copy->body = body;
  return copy;
}

}  // namespace loopscope::inline ir
