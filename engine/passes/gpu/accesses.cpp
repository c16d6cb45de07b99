#include "passes/gpu/accesses.h"

#include "ir/make_expr.h"
#include "ir/visit.h"

namespace loopscope::gpu {
namespace {

void AddAccesses(const Stmt& stmt, std::vector<Stmt>& path, std::vector<Access>& accesses) {
  path.push_back(stmt);
  ForEachChild(stmt, [&](const ObjectRef& child) {
    if (child.As<StmtNode>() != nullptr) return AddAccesses(Downcast<Stmt>(child), path, accesses);
    WalkNodes<BufferLoadNode>(child, [&](const BufferLoadNode& load) {
      accesses.push_back({load.buffer, load.indices, false, stmt.get(), path});
    });
  });
  if (const auto* store = stmt.As<BufferStoreNode>())
    accesses.push_back({store->buffer, store->indices, true, store, path});
  path.pop_back();
}

}  // namespace

std::vector<Access> ListAccesses(const Stmt& stmt) {
  std::vector<Stmt> path;
  std::vector<Access> accesses;
  AddAccesses(stmt, path, accesses);
  return accesses;
}

void LinearForm::Add(const PrimExpr& expr, int64_t times) {
  if (const std::optional<int64_t> number = ConstantInt(expr)) {
    constant += times * *number;
    return;
  }
  if (const auto* cast = expr.As<CastNode>();
      cast != nullptr && cast->value->dtype.is_signed() &&
      std::min(cast->dtype.bits(), cast->value->dtype.bits()) >= 32)
    return Add(cast->value, times);
  if (const auto* binary = expr.As<BinaryNode>(); binary != nullptr && expr->dtype.is_signed()) {
    if (binary->op == BinaryOp::kAdd || binary->op == BinaryOp::kSub) {
      Add(binary->a, times);
      return Add(binary->b, binary->op == BinaryOp::kAdd ? times : -times);
    }
    for (const auto& [part, factor] :
         {std::pair(binary->a, binary->b), std::pair(binary->b, binary->a)}) {
      if (const std::optional<int64_t> number = ConstantInt(factor);
          number && binary->op == BinaryOp::kMul)
        return Add(part, times * *number);
    }
  }
  const auto known =
      std::ranges::find_if(terms, [&](const auto& term) { return SameInteger(term.first, expr); });
  (known != terms.end() ? *known : terms.emplace_back(expr, 0)).second += times;
  std::erase_if(terms, [](const auto& term) { return term.second == 0; });
}

PrimExpr LinearForm::Build() const {
  PrimExpr sum;
  for (const auto& [part, times] : terms) {
    const PrimExpr term = times == 1 ? part : part * IntImm(times);
    sum = sum ? sum + term : term;
  }
  if (!sum) return IntImm(constant);
  return constant == 0 ? sum : sum + IntImm(constant);
}

bool LinearForm::IsSameAs(const LinearForm& other) const {
  LinearForm difference = *this;
  for (const auto& [part, times] : other.terms) difference.Add(part, -times);
  return difference.terms.empty() && constant == other.constant;
}

}  // namespace loopscope::gpu
