#include <algorithm>

#include "ir/make_expr.h"
#include "passes/access_rewriter.h"
#include "passes/interval.h"
#include "passes/lower.h"

namespace loopscope {
namespace {

class CheckInserter : public AccessRewriter {
 public:
  Stmt RewriteStmt(const Stmt& stmt) override {
    if (stmt->origin.position.line > 0) position_ = stmt->origin.position;
    if (const auto* branch = stmt.As<IfThenElseNode>()) {
      const PrimExpr condition = RewriteExpr(branch->condition);
      const auto side = [&](const Stmt& body, bool holds) {
        return body ? Assuming(branch->condition, holds, [&] { return RewriteStmt(body); }) : body;
      };
      const Stmt then_case = side(branch->then_case, true);
      return IfThenElse(branch->origin, condition, then_case, side(branch->else_case, false));
    }
    return known_.InScope([&] {
      if (const auto* loop = stmt.As<ForNode>()) {
        const int64_t first = known_.Bound(loop->begin).low;
        known_.Assume(loop->loop_var,
                      {first, std::max<int64_t>(known_.Bound(loop->end).high, kLowest + 1) - 1});
      } else if (const auto* thread = stmt.As<LaunchThreadNode>()) {
        known_.Assume(thread->var,
                      {0, std::max<int64_t>(known_.Bound(thread->extent).high, 1) - 1});
      } else if (const auto* let = stmt.As<LetStmtNode>()) {
        known_.Assume(let->var, known_.Bound(let->value));
      }
      return AccessRewriter::RewriteStmt(stmt);
    });
  }

  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    if (const auto* call = expr.As<CallNode>(); call != nullptr && IsConditional(call->op)) {
      const auto side = [&](size_t index) {
        return Assuming(call->args[0], index == 1, [&] { return RewriteExpr(call->args[index]); });
      };
      return Call(call->op, {RewriteExpr(call->args[0]), side(1), side(2)});
    }
    PrimExpr rewritten = AccessRewriter::RewriteExpr(expr);
    const auto* division = rewritten.As<BinaryNode>();
    if (division == nullptr || !IsDivision(division->op) || !division->dtype.is_integer() ||
        division->b.As<CheckNode>() != nullptr) {
      return rewritten;
    }
    const Interval divisor = known_.Bound(division->b);
    if (divisor.low > 0 || divisor.high < 0) return rewritten;
    return Binary(division->op, division->a, MakeCheck(division->b, position_));
  }

 private:
  static constexpr int64_t kLowest = std::numeric_limits<int64_t>::min();

  template <class Body>
  std::invoke_result_t<Body> Assuming(const PrimExpr& condition, bool holds, const Body& body) {
    return known_.InScope([&] {
      known_.AssumeCondition(condition, holds);
      return body();
    });
  }

  static ObjectPtr<CheckNode> MakeCheck(const PrimExpr& value, SourcePosition position) {
    auto check = make_object<CheckNode>();
    check->dtype = value->dtype;
    check->value = value;
    check->position = position;
    return check;
  }

  Element RewriteAccess(Element element, SourcePosition position) override {
    const BufferNode& buffer = *element.buffer;
    for (size_t axis = 0; axis < element.indices.size(); ++axis) {
      const Interval index = known_.Bound(element.indices[axis]);
      if (index.low >= 0 && index.high < known_.Bound(buffer.shape[axis]).low) continue;
      auto check = MakeCheck(element.indices[axis], position.line > 0 ? position : position_);
      check->limit = buffer.shape[axis];
      check->buffer = buffer.name;
      check->axis =
          buffer.hints.Get(kSpansStorage) ? CheckNode::kWholeStorage : static_cast<int>(axis);
      element.indices.Set(axis, check);
    }
    return buffer.source ? RewriteAccess(ThroughWindow(element), position) : element;
  }

  IntervalAnalysis known_;
  SourcePosition position_;
};

}  // namespace

PrimFunc InsertChecks(const PrimFunc& kernel) { return CheckInserter().RewriteFunction(kernel); }

}  // namespace loopscope
