#include "backend/reference/numbers.h"

#include <cmath>

#include "ir/integer_ops.h"
#include "runtime/scalar.h"

namespace loopscope::reference {
namespace {

// NaN behaves as in TVM's LLVM code: min and max compare and select, and `!=` is ordered.
bool CompareReals(BinaryOp op, double a, double b) {
  switch (op) {
    case BinaryOp::kEq:
      return a == b;
    case BinaryOp::kNe:
      return a < b || a > b;
    case BinaryOp::kLt:
      return a < b;
    case BinaryOp::kLe:
      return a <= b;
    case BinaryOp::kGt:
      return a > b;
    default:
      return a >= b;
  }
}

double CombineReals(BinaryOp op, double a, double b, DataType type) {
  switch (op) {
    case BinaryOp::kAdd:
      return a + b;
    case BinaryOp::kSub:
      return a - b;
    case BinaryOp::kMul:
      return a * b;
    case BinaryOp::kDiv:
      return a / b;
    case BinaryOp::kMod:
      return std::fmod(a, b);
    case BinaryOp::kFloorDiv:
      return std::floor(RoundFloat(a / b, type));
    case BinaryOp::kFloorMod:
      return a - RoundFloat(std::floor(RoundFloat(a / b, type)) * b, type);
    case BinaryOp::kMin:
      return a < b ? a : b;
    default:
      return a > b ? a : b;
  }
}

double MathFunction(Intrinsic op, double x, double y) {
  switch (op) {
    case Intrinsic::kExp:
      return std::exp(x);
    case Intrinsic::kExp2:
      return std::exp2(x);
    case Intrinsic::kLog:
      return std::log(x);
    case Intrinsic::kLog2:
      return std::log2(x);
    case Intrinsic::kSqrt:
      return std::sqrt(x);
    case Intrinsic::kRsqrt:
      return 1 / std::sqrt(x);
    case Intrinsic::kSigmoid:
      return 1 / (1 + std::exp(-x));
    case Intrinsic::kTanh:
      return std::tanh(x);
    case Intrinsic::kErf:
      return std::erf(x);
    case Intrinsic::kSin:
      return std::sin(x);
    case Intrinsic::kCos:
      return std::cos(x);
    case Intrinsic::kFloor:
      return std::floor(x);
    case Intrinsic::kCeil:
      return std::ceil(x);
    case Intrinsic::kTrunc:
      return std::trunc(x);
    case Intrinsic::kRoundTiesAway:
      return std::round(x);
    case Intrinsic::kRoundTiesEven:
      return std::nearbyint(x);
    default:
      return std::pow(x, y);
  }
}

}  // namespace

Number ApplyBinary(BinaryOp op, Number a, Number b, DataType type) {
  if (!type.is_float()) return {.integer = ApplyToIntegers(op, a.integer, b.integer, type)};
  if (IsComparison(op)) return {.integer = CompareReals(op, a.real, b.real) ? 1 : 0};
  return {.real = RoundFloat(CombineReals(op, a.real, b.real, type), type)};
}

Number ApplyIntrinsic(Intrinsic op, Number a, Number b, DataType from, DataType to) {
  if (IsMathFunction(op)) return {.real = RoundFloat(MathFunction(op, a.real, b.real), to)};
  switch (op) {
    case Intrinsic::kAbs:
      if (to.is_float()) return {.real = std::abs(a.real)};
      return to.is_signed() && a.integer < 0 ? ApplyBinary(BinaryOp::kSub, {}, a, to) : a;
    case Intrinsic::kNot:
    case Intrinsic::kBitNot:
      return {.integer = WrapInteger(~a.integer, to)};
    case Intrinsic::kReinterpret: {
      uint64_t bits = 0;
      StoreNumber(&bits, from, a);
      return LoadNumber(&bits, to);
    }
    case Intrinsic::kLikely:
      return a;
    default:
      throw MisuseError("T.{} cannot be interpreted", ToString(op));
  }
}

Number ApplyCast(Number value, DataType from, DataType to) {
  if (to.is_float())
    return {.real =
                RoundFloat(from.is_float() ? value.real : IntegerToReal(value.integer, from), to)};
  if (from.is_float()) return {.integer = RealToInteger(value.real, to)};
  return {.integer = to.is_bool() ? static_cast<int64_t>(value.integer != 0)
                                  : WrapInteger(value.integer, to)};
}

Number LoadNumber(const void* address, DataType type) {
  return type.is_float() ? Number{.real = LoadFloat(address, type)}
                         : Number{.integer = LoadInteger(address, type)};
}

void StoreNumber(void* address, DataType type, Number value) {
  if (type.is_float()) {
    StoreFloat(address, type, value.real);
  } else {
    StoreInteger(address, type, value.integer);
  }
}

}  // namespace loopscope::reference
