#include "passes/interval.h"

#include <algorithm>
#include <limits>

#include "ir/integer_ops.h"
#include "ir/make_expr.h"

namespace loopscope {
namespace {

__extension__ using Int128 = __int128;

constexpr Interval kAnything{std::numeric_limits<int64_t>::min(),
                             std::numeric_limits<int64_t>::max()};

// A uint64 may not fit in our bounds, so nothing is ever known of one.
bool IsBoundable(DataType type) { return type.is_integer() && type != DataType::UInt(64); }

Interval RangeOf(DataType type) {
  if (!IsBoundable(type) || type.bits() == 64) return kAnything;
  const int64_t count = int64_t{1} << type.bits();
  return type.is_signed() ? Interval{-count / 2, count / 2 - 1} : Interval{0, count - 1};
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

}  // namespace

Interval IntervalAnalysis::Bound(const PrimExpr& expr) const {
  if (!IsBoundable(expr->dtype)) return kAnything;
  if (const auto constant = ConstantInt(expr)) return {*constant, *constant};
  Interval bound = BoundFromParts(expr);
  for (const auto& [known, interval] : facts_) {
    if (SameInteger(known, expr))
      bound = {std::max(bound.low, interval.low), std::min(bound.high, interval.high)};
  }
  // Facts that contradict each other mean dead code, where any bound will do.
  return bound.low <= bound.high ? bound : Interval{bound.low, bound.low};
}

Interval IntervalAnalysis::BoundFromParts(const PrimExpr& expr) const {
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

void IntervalAnalysis::Assume(const PrimExpr& expr, Interval interval) {
  facts_.emplace_back(expr, interval);
}

void IntervalAnalysis::AssumeCondition(const PrimExpr& condition, bool holds) {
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
  const int64_t at_most = std::max(Bound(greater).high, kAnything.low + gap) - gap;
  const int64_t at_least = std::min(Bound(lesser).low, kAnything.high - gap) + gap;
  Assume(lesser, {kAnything.low, at_most});
  Assume(greater, {at_least, kAnything.high});
}

}  // namespace loopscope
