#include "arith/bounded_rewriter.h"
#include "ir/make_expr.h"
#include "passes/access_rewriter.h"
#include "passes/lower.h"

namespace loopscope::inline passes {
namespace {

class CheckInserter : public arith::BoundedRewriter<AccessRewriter> {
 public:
  Stmt RewriteStmt(const Stmt& stmt) override {
    if (stmt->origin.position.line > 0) position_ = stmt->origin.position;
    return BoundedRewriter::RewriteStmt(stmt);
  }

  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    PrimExpr rewritten = BoundedRewriter::RewriteExpr(expr);
    const auto* division = rewritten.As<BinaryNode>();
    if (division == nullptr || !IsDivision(division->op) || !division->dtype.is_integer() ||
        division->b.As<CheckNode>() != nullptr) {
      return rewritten;
    }
    const arith::Interval divisor = bounds_.Bound(division->b);
    if (divisor.low > 0 || divisor.high < 0) return rewritten;
    return Binary(division->op, division->a, MakeCheck(division->b, position_));
  }

 private:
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
      const PrimExpr index = element.indices[axis];
      if (bounds_.ProvesAtMost(IntImm(0), index) &&
          bounds_.ProvesAtMost(index, buffer.shape[axis], 1))
        continue;
      auto check = MakeCheck(index, position.line > 0 ? position : position_);
      check->limit = buffer.shape[axis];
      check->buffer = buffer.name;
      check->axis =
          buffer.hints.Get(kSpansStorage) ? CheckNode::kWholeStorage : static_cast<int>(axis);
      element.indices.Set(axis, check);
    }
    return buffer.source ? RewriteAccess(arith::ThroughWindow(element), position) : element;
  }

  SourcePosition position_;
};

}  // namespace

PrimFunc InsertChecks(const PrimFunc& kernel) { return CheckInserter().RewriteFunction(kernel); }

}  // namespace loopscope::inline passes
