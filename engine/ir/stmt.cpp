#include "ir/stmt.h"

#include <array>

#include "ir/make_expr.h"

namespace loopscope::inline ir {

std::string_view ToString(ForKind kind) {
  static constexpr std::array kNames{"serial", "parallel", "vectorized", "unroll",
                                     "thread_binding"};
  return kNames[static_cast<size_t>(kind)];
}

std::string_view ToString(AxisKind kind) {
  static constexpr std::array kNames{"spatial", "reduce", "scan", "opaque"};
  return kNames[static_cast<size_t>(kind)];
}

PrimExpr ForNode::TripCount() const {
  PrimExpr extent = Extent(begin, end);
  if (step == 1) return extent;
  return Binary(BinaryOp::kFloorDiv, extent + IntImm(step - 1), IntImm(step));
}

Stmt Sequence(const Array<Stmt>& stmts) {
  auto sequence = make_object<SeqStmtNode>();
  for (const Stmt& stmt : stmts) {
    if (const auto* nested = stmt.As<SeqStmtNode>()) {
      for (const Stmt& inner : nested->stmts) sequence->stmts.push_back(inner);
    } else {
      sequence->stmts.push_back(stmt);
    }
  }
  return sequence->stmts.size() == 1 ? sequence->stmts[0] : Stmt(sequence);
}

Stmt IfThenElse(Origin origin, PrimExpr condition, Stmt then_case, Stmt else_case) {
  auto node = make_object<IfThenElseNode>();
  node->origin = std::move(origin);
  node->condition = std::move(condition);
  node->then_case = std::move(then_case);
  node->else_case = std::move(else_case);
  return node;
}

}  // namespace loopscope::inline ir
