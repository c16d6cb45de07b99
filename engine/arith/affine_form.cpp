#include "arith/affine_form.h"

#include <algorithm>

#include "ir/make_expr.h"
#include "ir/visit.h"

namespace loopscope::arith {
namespace {

// Unsigned, so that absurd constants wrap.
int64_t MultiplyAdd(int64_t a, int64_t b, int64_t sum) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) * b + sum);
}

// Sums of the type `also` are taken apart too. The form is then right modulo that type's range.
void Decompose(const PrimExpr& expr, int64_t factor, DataType also, AffineForm& form) {
  if (const std::optional<int64_t> number = ConstantInt(expr))
    return form.Add(AffineForm::Constant(*number), factor);
  if (!IsIndexType(expr->dtype) && expr->dtype != also) return form.Add(expr, factor);
  if (const auto* cast = expr.As<CastNode>(); cast != nullptr && IsIndexType(cast->value->dtype) &&
                                              cast->value->dtype.bits() <= cast->dtype.bits())
    return Decompose(cast->value, factor, also, form);
  const auto* binary = expr.As<BinaryNode>();
  if (binary != nullptr && (binary->op == BinaryOp::kAdd || binary->op == BinaryOp::kSub)) {
    Decompose(binary->a, factor, also, form);
    return Decompose(binary->b, MultiplyAdd(factor, binary->op == BinaryOp::kAdd ? 1 : -1, 0), also,
                     form);
  }
  if (binary != nullptr && binary->op == BinaryOp::kMul) {
    if (const std::optional<int64_t> number = ConstantInt(binary->b))
      return Decompose(binary->a, MultiplyAdd(factor, *number, 0), also, form);
    if (const std::optional<int64_t> number = ConstantInt(binary->a))
      return Decompose(binary->b, MultiplyAdd(factor, *number, 0), also, form);
  }
  form.Add(expr, factor);
}

}  // namespace

AffineForm::AffineForm(const PrimExpr& expr) { Decompose(expr, 1, DataType::Int(64), *this); }

AffineForm AffineForm::Constant(int64_t value) {
  AffineForm form;
  form.constant = value;
  return form;
}

AffineForm AffineForm::Atom(const PrimExpr& atom) {
  if (const std::optional<int64_t> number = ConstantInt(atom)) return Constant(*number);
  AffineForm form;
  form.Add(atom, 1);
  return form;
}

void AffineForm::Add(const PrimExpr& atom, int64_t coefficient) {
  auto term =
      std::ranges::find_if(terms, [&](const Term& one) { return SameInteger(one.atom, atom); });
  if (term == terms.end()) term = terms.insert(term, {atom, 0});
  term->coefficient = MultiplyAdd(coefficient, 1, term->coefficient);
  if (term->coefficient == 0) terms.erase(term);
}

void AffineForm::Add(const AffineForm& other, int64_t factor) {
  constant = MultiplyAdd(other.constant, factor, constant);
  for (const Term& term : other.terms) Add(term.atom, MultiplyAdd(term.coefficient, factor, 0));
}

int64_t AffineForm::CoefficientOf(const PrimExpr& atom) const {
  for (const Term& term : terms) {
    if (SameInteger(term.atom, atom)) return term.coefficient;
  }
  return 0;
}

std::optional<int64_t> AffineForm::Stride(const Var& var) const {
  for (const Term& term : terms) {
    if (term.atom != var && Uses(term.atom, var)) return std::nullopt;
  }
  return CoefficientOf(var);
}

bool AffineForm::operator==(const AffineForm& other) const {
  return constant == other.constant && (*this - other).terms.empty();
}

PrimExpr AffineForm::Build(DataType type) const {
  PrimExpr sum;
  const auto append = [&](const PrimExpr& atom, int64_t coefficient) {
    const bool subtracts = sum && coefficient < 0;
    const PrimExpr factor = IntImm(MultiplyAdd(coefficient, subtracts ? -1 : 1, 0), type);
    const PrimExpr term = IsConstant(factor, 1) ? Cast(type, atom) : Cast(type, atom) * factor;
    sum = sum ? Binary(subtracts ? BinaryOp::kSub : BinaryOp::kAdd, sum, term) : term;
  };
  for (const Term& term : terms) append(term.atom, term.coefficient);
  if (constant != 0 || !sum) append(IntImm(1), constant);
  return sum;
}

AffineForm operator-(AffineForm a, const AffineForm& b) {
  a.Add(b, -1);
  return a;
}

}  // namespace loopscope::arith

namespace loopscope::inline ir {

std::optional<int64_t> ConstantDifference(const PrimExpr& a, const PrimExpr& b) {
  arith::AffineForm difference;
  arith::Decompose(a, 1, a->dtype, difference);
  arith::Decompose(b, -1, b->dtype, difference);
  return difference.terms.empty() ? std::optional(difference.constant) : std::nullopt;
}

}  // namespace loopscope::inline ir
