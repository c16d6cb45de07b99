#include "frontend/tvmscript/arithmetic.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "ir/integer_ops.h"
#include "ir/make_expr.h"

namespace loopscope::inline frontend::tvmscript {
namespace {

std::optional<double> PythonNumber(const Value& value) {
  if (const auto* integer = value.If<int64_t>()) return static_cast<double>(*integer);
  return value.If<double>() != nullptr ? std::optional(*value.If<double>()) : std::nullopt;
}

// Python's integers have no limit, so a result that ours cannot hold must not wrap in silence.
void RequireFits(bool fits) {
  if (!fits) throw InputError("the integer does not fit in 64 bits");
}

bool Overflows(BinaryOp op, int64_t a, int64_t b) {
  int64_t result = 0;
  switch (op) {
    case BinaryOp::kAdd:
      return __builtin_add_overflow(a, b, &result);
    case BinaryOp::kSub:
      return __builtin_sub_overflow(a, b, &result);
    case BinaryOp::kMul:
      return __builtin_mul_overflow(a, b, &result);
    case BinaryOp::kFloorDiv:
      return b == -1 && __builtin_mul_overflow(a, b, &result);
    case BinaryOp::kShiftLeft:
      return __builtin_mul_overflow(a, uint64_t{1} << b, &result);
    default:
      return false;
  }
}

Value IntegerArithmetic(BinaryOp op, int64_t a, int64_t b) {
  if (op == BinaryOp::kShiftLeft || op == BinaryOp::kShiftRight) {
    constexpr int64_t kLastBit = 63;
    if (b < 0) throw InputError("the count of a shift is negative");
    RequireFits(op == BinaryOp::kShiftRight || a == 0 || b <= kLastBit);
    b = std::min(b, kLastBit);  // The machine would take it modulo 64.
  }
  RequireFits(!Overflows(op, a, b));
  const int64_t result = ApplyToIntegers(op, a, b, DataType::Int(64));
  return IsComparison(op) ? Value(result != 0) : Value(result);
}

Value Power(const Value& base, const Value& exponent, double result) {
  if (base.If<int64_t>() == nullptr || exponent.If<int64_t>() == nullptr ||
      exponent.ToInteger() < 0)
    return result;
  if (base.ToInteger() >= -1 && base.ToInteger() <= 1) return static_cast<int64_t>(result);
  int64_t exact = 1;
  for (int64_t i = 0; i < exponent.ToInteger(); ++i)
    RequireFits(!__builtin_mul_overflow(exact, base.ToInteger(), &exact));
  return exact;
}

}  // namespace

double ParseReal(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size())
    throw InputError("'{}' is not a number", text);
  return value;
}

Value NumberValue(std::string literal) {
  std::erase(literal, '_');
  const char radix =
      literal.size() > 2 && literal[0] == '0' ? static_cast<char>(literal[1] | 0x20) : '\0';
  int base = 10;
  if (radix == 'x') base = 16;
  if (radix == 'o') base = 8;
  if (radix == 'b') base = 2;
  uint64_t value = 0;
  const char* end = literal.data() + literal.size();
  const auto [stop, error] =
      std::from_chars(literal.data() + (base == 10 ? 0 : 2), end, value, base);
  if (error != std::errc() || stop != end) return ParseReal(literal);
  if (std::in_range<int64_t>(value)) return static_cast<int64_t>(value);
  return IntImm(static_cast<int64_t>(value), DataType::UInt(64));
}

Value ApplyUnary(std::string_view symbol, const Value& operand) {
  if (symbol == "+") return operand;
  if (symbol == "not")
    return operand.If<bool>() != nullptr ? Value(!operand.ToBool())
                                         : Call(Intrinsic::kNot, {operand.ToExpr()});
  if (symbol == "~")
    return operand.If<int64_t>() != nullptr ? Value(~operand.ToInteger())
                                            : Call(Intrinsic::kBitNot, {operand.ToExpr()});
  if (symbol != "-") throw InputError("'{}' needs Python, which is never run", symbol);
  if (const auto* real = operand.If<double>()) return -*real;
  if (const auto* real = operand.IfNode<FloatImmNode>()) return FloatImm(-real->value, real->dtype);
  if (const auto* huge = operand.IfNode<IntImmNode>();
      huge != nullptr && huge->dtype == DataType::UInt(64) && huge->value < 0) {
    const bool is_lowest = huge->value == std::numeric_limits<int64_t>::min();
    return is_lowest ? Value(huge->value)
                     : Value(-static_cast<double>(static_cast<uint64_t>(huge->value)));
  }
  return ApplyBinary("*", operand, int64_t{-1});
}

PrimExpr BinaryOfValues(BinaryOp op, const Value& left, const Value& right) {
  const auto operand = [op](const Value& value, const Value& other) {
    const auto* typed = other.IfNode<PrimExprNode>();
    const bool adopts = IsBitwise(op) && value.If<int64_t>() != nullptr && typed != nullptr &&
                        typed->dtype.is_integer();
    return adopts ? Cast(typed->dtype, value.ToExpr()) : value.ToExpr();
  };
  return Binary(op, operand(left, right), operand(right, left));
}

Value ApplyBinary(std::string_view symbol, const Value& left, const Value& right) {
  const std::optional<double> x = PythonNumber(left);
  const std::optional<double> y = PythonNumber(right);
  if (symbol == "**") {
    return x && y ? Power(left, right, std::pow(*x, *y))
                  : Call(Intrinsic::kPow, {left.ToExpr(), right.ToExpr()});
  }
  const auto info = std::ranges::find(BinaryOps(), symbol, &BinaryOpInfo::symbol);
  if (info == BinaryOps().end()) throw InputError("'{}' needs Python, which is never run", symbol);
  const BinaryOp op = info->op;
  if (x && y && !IsLogical(op)) {
    if (IsDivision(op) && *y == 0) throw InputError("division by zero");
    if (op == BinaryOp::kDiv) return *x / *y;
    if (left.If<int64_t>() != nullptr && right.If<int64_t>() != nullptr)
      return IntegerArithmetic(op, left.ToInteger(), right.ToInteger());
    if (op == BinaryOp::kAdd) return *x + *y;
    if (op == BinaryOp::kSub) return *x - *y;
    if (op == BinaryOp::kMul) return *x * *y;
  }
  PrimExpr result = BinaryOfValues(op, left, right);
  if (op == BinaryOp::kDiv && result->dtype.is_integer()) {
    throw InputError("'/' between two integers is ambiguous: write '//' or T.Div");
  }
  return result;
}

}  // namespace loopscope::inline frontend::tvmscript
