#include "arith/bounds.h"

#include <algorithm>
#include <limits>

#include "ir/integer_ops.h"
#include "ir/make_expr.h"
#include "ir/visit.h"

namespace loopscope::arith {
namespace {

__extension__ using Int128 = __int128;

constexpr Interval kAnything{std::numeric_limits<int64_t>::min(),
                             std::numeric_limits<int64_t>::max()};

// A uint64 may not fit in our bounds, so nothing is ever known of one.
bool IsBoundable(DataType type) {
  return type.is_integer() && type.lanes() == 1 && type != DataType::UInt(64);
}

// The hull of some exact results, or the whole type if one of them would wrap.
Interval Hull(std::initializer_list<Int128> values, DataType type) {
  const auto [low, high] = std::minmax(values);
  const Interval range = RangeOf(type);
  if (low < range.low || high > range.high) return range;
  return {static_cast<int64_t>(low), static_cast<int64_t>(high)};
}

Interval Combine(BinaryOp op, Interval a, Interval b, DataType type) {
  const Int128 low = a.low;
  const Int128 high = a.high;
  const auto exact = [&](int64_t x, int64_t y) -> Int128 {
    return ApplyToIntegers(op, x, y, DataType::Int(64));
  };
  const auto corners = [&] {
    return Hull(
        {exact(a.low, b.low), exact(a.low, b.high), exact(a.high, b.low), exact(a.high, b.high)},
        type);
  };
  switch (op) {
    case BinaryOp::kAdd:
      return Hull({low + b.low, high + b.high}, type);
    case BinaryOp::kSub:
      return Hull({low - b.high, high - b.low}, type);
    case BinaryOp::kMul:
      return Hull({low * b.low, low * b.high, high * b.low, high * b.high}, type);
    case BinaryOp::kMin:
    case BinaryOp::kMax:
      return corners();
    case BinaryOp::kDiv:
    case BinaryOp::kFloorDiv:
      return b.low > 0 ? corners() : RangeOf(type);
    case BinaryOp::kShiftRight:
      return b.low >= 0 && b.high < type.bits() ? corners() : RangeOf(type);
    case BinaryOp::kMod:
    case BinaryOp::kFloorMod:
      if (b.low > 0 && a.low >= 0) return {0, std::min(a.high, b.high - 1)};
      return b.low > 0 && op == BinaryOp::kFloorMod ? Interval{0, b.high - 1} : RangeOf(type);
    case BinaryOp::kBitAnd:
      return b.low >= 0 ? Interval{0, b.high} : RangeOf(type);
    default:
      return RangeOf(type);
  }
}

// Symbolic reasoning takes it that nothing overflows. That is safe enough for sizes and loop
// variables with modest coefficients, but not for data, which may hold any value.
bool IsModest(const AffineForm& form) {
  constexpr Interval kModest{-(1 << 20), 1 << 20};
  return kModest.Holds({form.constant, form.constant}) &&
         std::ranges::all_of(form.terms, [&](const AffineForm::Term& term) {
           return kModest.Holds({term.coefficient, term.coefficient});
         });
}

}  // namespace

Interval RangeOf(DataType type) {
  if (!IsBoundable(type) || type.bits() == 64) return kAnything;
  const int64_t count = int64_t{1} << type.bits();
  return type.is_signed() ? Interval{-count / 2, count / 2 - 1} : Interval{0, count - 1};
}

Interval Bounds::Bound(const PrimExpr& expr) const {
  if (!IsBoundable(expr->dtype)) return kAnything;
  if (const auto constant = ConstantInt(expr)) return {*constant, *constant};
  Interval bound = BoundFromParts(expr);
  for (const auto& [known, interval] : intervals_) {
    if (SameInteger(known, expr))
      bound = {std::max(bound.low, interval.low), std::min(bound.high, interval.high)};
  }
  // Facts that contradict each other mean dead code, where any bound will do.
  return bound.low <= bound.high ? bound : Interval{bound.low, bound.low};
}

std::optional<Interval> Bounds::Bound(const AffineForm& form) const {
  Int128 low = form.constant;
  Int128 high = form.constant;
  for (const auto& [atom, coefficient] : form.terms) {
    const Interval bound = Bound(atom);
    low += Int128{coefficient} * (coefficient > 0 ? bound.low : bound.high);
    high += Int128{coefficient} * (coefficient > 0 ? bound.high : bound.low);
    if (low < kAnything.low || high > kAnything.high) return std::nullopt;
  }
  return Interval{static_cast<int64_t>(low), static_cast<int64_t>(high)};
}

std::optional<AffineForm> Bounds::Slack(const PrimExpr& a, const PrimExpr& b, int gap) const {
  if (!IsIndexType(a->dtype) || !IsIndexType(b->dtype) || HoldsData(a) || HoldsData(b))
    return std::nullopt;
  const AffineForm lesser(a);
  AffineForm slack(b);
  if (!IsModest(lesser) || !IsModest(slack)) return std::nullopt;
  slack.constant -= gap;
  return slack - lesser;
}

bool Bounds::HoldsData(const PrimExpr& expr) const {
  return Contains<BufferLoadNode>(expr) ||
         std::ranges::any_of(data_, [&](const Var& var) { return Uses(expr, var); });
}

bool Bounds::ProvesAtMost(const PrimExpr& a, const PrimExpr& b, int gap) const {
  if (!IsBoundable(a->dtype) || !IsBoundable(b->dtype)) return false;
  if (Int128{Bound(a).high} + gap <= Bound(b).low) return true;
  const std::optional<AffineForm> slack = Slack(a, b, gap);
  constexpr int kMaxSteps = 4;
  return slack && ProvesNonNegative(*slack, non_negative_.size(), kMaxSteps);
}

// A form is not negative if it is a known one, times a positive number, plus a rest that is not
// negative. Each step cancels an atom with one of the first `usable` facts, inner ones first.
bool Bounds::ProvesNonNegative(const AffineForm& form, size_t usable, int depth) const {
  if (const std::optional<Interval> bound = Bound(form); bound && bound->low >= 0) return true;
  for (size_t i = usable; depth > 0 && IsModest(form) && i-- > 0;) {
    for (const auto& [atom, coefficient] : non_negative_[i].terms) {
      const int64_t factor = form.CoefficientOf(atom) / coefficient;
      if (factor <= 0) continue;
      AffineForm rest = form;
      rest.Add(non_negative_[i], -factor);
      if (ProvesNonNegative(rest, i, depth - 1)) return true;
      break;
    }
  }
  return false;
}

Interval Bounds::BoundFromParts(const PrimExpr& expr) const {
  if (const auto* binary = expr.As<BinaryNode>(); binary != nullptr && !IsComparison(binary->op)) {
    return Combine(binary->op, Bound(binary->a), Bound(binary->b), expr->dtype);
  }
  if (const auto* cast = expr.As<CastNode>(); cast != nullptr && IsBoundable(cast->value->dtype)) {
    const Interval inner = Bound(cast->value);
    return Hull({inner.low, inner.high}, expr->dtype);
  }
  if (const auto* call = expr.As<CallNode>(); call != nullptr && IsConditional(call->op)) {
    const Interval a = Bound(call->args[1]);
    const Interval b = Bound(call->args[2]);
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
  }
  if (const auto* check = expr.As<CheckNode>(); check != nullptr && check->limit) {
    return {
        0, std::min(RangeOf(expr->dtype).high, std::max<int64_t>(Bound(check->limit).high, 1) - 1)};
  }
  return RangeOf(expr->dtype);
}

void Bounds::Assume(const PrimExpr& expr, Interval interval) {
  intervals_.emplace_back(expr, interval);
}

void Bounds::AssumeCondition(const PrimExpr& condition, bool holds) {
  if (const auto* call = condition.As<CallNode>()) {
    if (call->op == Intrinsic::kLikely) AssumeCondition(call->args[0], holds);
    if (call->op == Intrinsic::kNot) AssumeCondition(call->args[0], !holds);
  }
  const auto* binary = condition.As<BinaryNode>();
  if (binary == nullptr) return;
  if (binary->op == (holds ? BinaryOp::kAnd : BinaryOp::kOr)) {
    AssumeCondition(binary->a, holds);
    AssumeCondition(binary->b, holds);
  }
  if (binary->op < BinaryOp::kLt || binary->op > BinaryOp::kGe || !IsBoundable(binary->a->dtype))
    return;
  // Brings all four orderings, and their negations, to `lesser + gap <= greater`.
  const bool ascending = (binary->op == BinaryOp::kLt || binary->op == BinaryOp::kLe) == holds;
  const int gap = (binary->op == BinaryOp::kLt || binary->op == BinaryOp::kGt) == holds ? 1 : 0;
  const PrimExpr& lesser = ascending ? binary->a : binary->b;
  const PrimExpr& greater = ascending ? binary->b : binary->a;
  AssumeAtMost(lesser, greater, gap);
}

void Bounds::AssumeAtMost(const PrimExpr& a, const PrimExpr& b, int gap) {
  const int64_t at_most = std::max(Bound(b).high, kAnything.low + gap) - gap;
  const int64_t at_least = std::min(Bound(a).low, kAnything.high - gap) + gap;
  if (!ConstantInt(a)) Assume(a, {kAnything.low, at_most});
  if (!ConstantInt(b)) Assume(b, {at_least, kAnything.high});
  // The constant bounds above already say all that there is to say of a lone atom.
  if (std::optional<AffineForm> slack = Slack(a, b, gap); slack && slack->terms.size() > 1)
    non_negative_.push_back(*std::move(slack));
}

void Bounds::Enter(const Stmt& stmt) {
  if (const auto* loop = stmt.As<ForNode>()) {
    if (HoldsData(loop->begin) || HoldsData(loop->end)) data_.push_back(loop->loop_var);
    AssumeAtMost(loop->begin, loop->loop_var, 0);
    AssumeAtMost(loop->loop_var, loop->end, 1);
  } else if (const auto* thread = stmt.As<LaunchThreadNode>()) {
    Assume(thread->var, {0, std::max<int64_t>(Bound(thread->extent).high, 1) - 1});
  } else if (const auto* let = stmt.As<LetStmtNode>();
             let != nullptr && IsBoundable(let->var->dtype)) {
    if (HoldsData(let->value)) data_.push_back(let->var);
    Assume(let->var, Bound(let->value));
    for (const auto& slack : {Slack(let->var, let->value, 0), Slack(let->value, let->var, 0)}) {
      if (slack) non_negative_.push_back(*slack);
    }
  }
}

}  // namespace loopscope::arith
