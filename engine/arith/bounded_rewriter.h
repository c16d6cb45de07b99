#pragma once

#include "arith/bounds.h"
#include "ir/make_expr.h"
#include "ir/visit.h"

namespace loopscope::arith {

/// Makes a rewriter know, in `bounds_`, what the loops, lets and conditions around a node imply.
template <class Base = Rewriter>
class BoundedRewriter : public Base {
 public:
  Stmt RewriteStmt(const Stmt& stmt) override {
    if (const auto* branch = stmt.As<IfThenElseNode>()) {
      const PrimExpr condition = this->RewriteExpr(branch->condition);
      const auto side = [&](const Stmt& body, bool holds) {
        return Assuming(branch->condition, holds,
                        [&] { return body ? this->RewriteStmt(body) : body; });
      };
      const Stmt then_case = side(branch->then_case, true);
      return IfThenElse(branch->origin, condition, then_case, side(branch->else_case, false));
    }
    if (const auto* loop = stmt.As<ForNode>()) {
      // The bounds come first: that the loop has an iteration is true only of its body.
      auto copy = make_object<ForNode>(*loop);
      copy->begin = this->RewriteExpr(loop->begin);
      copy->end = this->RewriteExpr(loop->end);
      copy->body = Inside(stmt, [&] { return this->RewriteStmt(loop->body); });
      return copy;
    }
    return Inside(stmt, [&] { return Base::RewriteStmt(stmt); });
  }

  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    const auto* call = expr.As<CallNode>();
    if (call == nullptr || !IsConditional(call->op)) return Base::RewriteExpr(expr);
    const auto side = [&](size_t index) {
      return Assuming(call->args[0], index == 1,
                      [&] { return this->RewriteExpr(call->args[index]); });
    };
    return Call(call->op, {this->RewriteExpr(call->args[0]), side(1), side(2)});
  }

 protected:
  Bounds bounds_;

 private:
  template <class Body>
  auto Assuming(const PrimExpr& condition, bool holds, const Body& body) {
    return bounds_.InScope([&] {
      bounds_.AssumeCondition(condition, holds);
      return body();
    });
  }

  template <class Body>
  Stmt Inside(const Stmt& stmt, const Body& body) {
    return bounds_.InScope([&] {
      bounds_.Enter(stmt);
      return body();
    });
  }
};

}  // namespace loopscope::arith
