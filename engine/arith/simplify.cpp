#include "arith/simplify.h"

#include <algorithm>
#include <numeric>

#include "ir/make_expr.h"

namespace loopscope::arith {
namespace {

// Some digits of a number: `number % upper // lower`. An `upper` of 0 stands for no remainder.
struct Digits {
  PrimExpr number;
  int64_t lower = 1;
  int64_t upper = 0;
};

// The dividend of `expr` and its positive constant divisor, if it is such an `op`.
std::optional<std::pair<PrimExpr, int64_t>> AsDivision(const PrimExpr& expr, BinaryOp op) {
  const auto* binary = expr.As<BinaryNode>();
  if (binary == nullptr || binary->op != op) return std::nullopt;
  const int64_t divisor = ConstantInt(binary->b).value_or(0);
  return divisor > 0 ? std::optional(std::pair(binary->a, divisor)) : std::nullopt;
}

Digits AsDigits(const PrimExpr& atom) {
  Digits digits{atom};
  if (const auto quotient = AsDivision(atom, BinaryOp::kFloorDiv))
    std::tie(digits.number, digits.lower) = *quotient;
  if (const auto remainder = AsDivision(digits.number, BinaryOp::kFloorMod);
      remainder && remainder->second % digits.lower == 0)
    std::tie(digits.number, digits.upper) = *remainder;
  return digits;
}

// A form as `multiples * divisor + rest`, where no coefficient of `rest` is such a multiple.
struct Divided {
  Divided(const AffineForm& form, int64_t divisor) {
    rest.constant = (form.constant % divisor + divisor) % divisor;
    multiples.constant = (form.constant - rest.constant) / divisor;
    for (const auto& [atom, coefficient] : form.terms) {
      if (coefficient % divisor == 0) {
        multiples.Add(atom, coefficient / divisor);
      } else {
        rest.Add(atom, coefficient);
      }
    }
  }

  AffineForm multiples;
  AffineForm rest;
};

// Every form that is made here equals its expression as an unbounded integer. Arithmetic that may
// overflow stays whole, as an atom.
class Simplifier {
 public:
  explicit Simplifier(const Bounds& bounds) : bounds_(bounds) {}

  PrimExpr Simplified(const PrimExpr& expr) const {
    if (IsIndexType(expr->dtype)) return Form(expr).Build(expr->dtype);
    const auto* binary = expr.As<BinaryNode>();
    if (binary == nullptr || !expr->dtype.is_bool()) return expr;
    const PrimExpr a = Simplified(binary->a);
    const PrimExpr b = Simplified(binary->b);
    if (IsLogical(binary->op)) {
      const int64_t neutral = binary->op == BinaryOp::kAnd ? 1 : 0;
      if (ConstantInt(a)) return IsConstant(a, neutral) ? b : a;
      if (ConstantInt(b)) return IsConstant(b, neutral) ? a : b;
    } else if (const std::optional<bool> truth = Decide(binary->op, a, b)) {
      return BoolImm(*truth);
    }
    return Binary(binary->op, a, b);
  }

 private:
  static constexpr int64_t kLargestDivisor = INT32_MAX;

  std::optional<bool> Decide(BinaryOp op, const PrimExpr& a, const PrimExpr& b) const {
    using enum BinaryOp;
    if (!IsComparison(op) || !IsIndexType(a->dtype)) return std::nullopt;
    if (op == kGt || op == kGe) return Decide(op == kGt ? kLt : kLe, b, a);
    if (op == kEq || op == kNe) {
      if (bounds_.ProvesAtMost(a, b, 1) || bounds_.ProvesAtMost(b, a, 1)) return op == kNe;
      return std::nullopt;
    }
    if (bounds_.ProvesAtMost(a, b, op == kLt ? 1 : 0)) return true;
    if (bounds_.ProvesAtMost(b, a, op == kLt ? 0 : 1)) return false;
    return std::nullopt;
  }

  bool Within(const AffineForm& form, Interval range) const {
    const std::optional<Interval> bound = bounds_.Bound(form);
    return bound && range.Holds(*bound);
  }

  AffineForm Atom(const PrimExpr& atom) const {
    const Interval bound = bounds_.Bound(atom);
    return bound.low == bound.high ? AffineForm::Constant(bound.low) : AffineForm::Atom(atom);
  }

  AffineForm Form(const PrimExpr& expr) const {
    if (const auto* binary = expr.As<BinaryNode>()) return FormOfBinary(*binary);
    const auto* cast = expr.As<CastNode>();
    if (cast == nullptr || !IsIndexType(cast->value->dtype)) return Atom(expr);
    const AffineForm value = Form(cast->value);
    return Within(value, RangeOf(cast->dtype))
               ? value
               : Atom(Cast(cast->dtype, value.Build(cast->value->dtype)));
  }

  AffineForm FormOfBinary(const BinaryNode& node) const {
    const DataType type = node.dtype;
    const AffineForm a = Form(node.a);
    const AffineForm b = Form(node.b);
    const PrimExpr whole = Binary(node.op, a.Build(type), b.Build(type));
    // Half of the range, so that a coefficient which wrapped in 64 bits cannot pass for a small
    // one.
    const Interval range = RangeOf(type);
    const Interval inner = bounds_.Bound(whole);
    if (inner.low < range.low / 2 || inner.high > range.high / 2) return Atom(whole);
    using enum BinaryOp;
    AffineForm result;
    const int64_t divisor = b.terms.empty() && b.constant <= kLargestDivisor ? b.constant : 0;
    const bool floors = node.op == kFloorDiv || node.op == kFloorMod || Within(a, {0, INT64_MAX});
    if (node.op == kAdd || node.op == kSub) {
      result = a;
      result.Add(b, node.op == kAdd ? 1 : -1);
      JoinDigits(result);
    } else if (node.op == kMul && (a.terms.empty() || b.terms.empty())) {
      result.Add(a.terms.empty() ? b : a, a.terms.empty() ? a.constant : b.constant);
    } else if (IsDivision(node.op) && divisor > 0 && floors) {
      result = Divide(a, divisor, node.op == kMod || node.op == kFloorMod, type);
    } else if ((node.op == kMin || node.op == kMax) && Within(b - a, {0, INT64_MAX})) {
      result = node.op == kMin ? a : b;
    } else if ((node.op == kMin || node.op == kMax) && Within(a - b, {0, INT64_MAX})) {
      result = node.op == kMin ? b : a;
    } else {
      result = Atom(whole);
    }
    return Within(result, range) ? result : Atom(whole);
  }

  // The floored quotient or remainder.
  AffineForm Divide(const AffineForm& form, int64_t divisor, bool remainder, DataType type) const {
    const Divided parts(form, divisor);
    if (!Within(parts.rest, RangeOf(type))) return Division(form, divisor, remainder, type);
    AffineForm result = remainder ? AffineForm() : parts.multiples;
    result.Add(DivideRest(parts.rest, divisor, remainder, type));
    return result;
  }

  AffineForm DivideRest(const AffineForm& rest, int64_t divisor, bool remainder,
                        DataType type) const {
    if (Within(rest, {0, divisor - 1})) return remainder ? rest : AffineForm();
    // If it is `high * unit + low` with `low` below `unit`, then `low` never carries.
    for (const AffineForm::Term& term : rest.terms) {
      const int64_t unit = std::gcd(term.coefficient % divisor, divisor);
      const Divided parts(rest, unit);
      if (unit == 1 || !Within(parts.rest, {0, unit - 1})) continue;
      const AffineForm high = Divide(parts.multiples, divisor / unit, remainder, type);
      AffineForm result = remainder ? parts.rest : AffineForm();
      result.Add(high, remainder ? unit : 1);
      return result;
    }
    return Division(rest, divisor, remainder, type);
  }

  // One atom. Digits of digits are digits of the same number.
  AffineForm Division(const AffineForm& form, int64_t divisor, bool remainder,
                      DataType type) const {
    const bool is_atom =
        form.constant == 0 && form.terms.size() == 1 && form.terms[0].coefficient == 1;
    const PrimExpr dividend = is_atom ? form.terms[0].atom : form.Build(type);
    Digits digits = AsDigits(dividend);
    if (digits.lower > kLargestDivisor / divisor || digits.upper % (digits.lower * divisor) != 0)
      digits = {dividend};
    (remainder ? digits.upper : digits.lower) = digits.lower * divisor;
    return FormOfDigits(digits);
  }

  AffineForm FormOfDigits(const Digits& digits) const {
    PrimExpr expr = digits.number;
    if (digits.upper > 0 && !Interval{0, digits.upper - 1}.Holds(bounds_.Bound(expr)))
      expr = Binary(BinaryOp::kFloorMod, expr, IntImm(digits.upper));
    if (digits.lower > 1) expr = Binary(BinaryOp::kFloorDiv, expr, IntImm(digits.lower));
    return expr == digits.number ? Form(expr) : Atom(expr);
  }

  // Puts neighbouring digits back together: `x // 8 * 8 + x % 8` is `x`.
  void JoinDigits(AffineForm& form) const {
    for (const AffineForm::Term& low_term : form.terms) {
      const Digits low = AsDigits(low_term.atom);
      for (const AffineForm::Term& high_term : form.terms) {
        const Digits high = AsDigits(high_term.atom);
        const int64_t ratio = low.upper / low.lower;
        if (ratio < 2 || high.lower != low.upper || high_term.coefficient % ratio != 0 ||
            high_term.coefficient / ratio != low_term.coefficient ||
            !SameInteger(low.number, high.number))
          continue;
        AffineForm joined = form;
        joined.Add(low_term.atom, -low_term.coefficient);
        joined.Add(high_term.atom, -high_term.coefficient);
        joined.Add(FormOfDigits({low.number, low.lower, high.upper}), low_term.coefficient);
        form = std::move(joined);
        return JoinDigits(form);
      }
    }
  }

  const Bounds& bounds_;
};

}  // namespace

PrimExpr Simplify(const PrimExpr& expr, const Bounds& bounds) {
  return Simplifier(bounds).Simplified(expr);
}

}  // namespace loopscope::arith
