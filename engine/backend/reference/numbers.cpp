#include "backend/reference/numbers.h"

#include <bit>
#include <cmath>

#include "ir/integer_ops.h"
#include "runtime/scalar.h"

namespace loopscope::inline backend::reference {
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

double UnaryMath(Intrinsic op, double x) {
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
    case Intrinsic::kExp10:
      return std::pow(10, x);
    case Intrinsic::kLog10:
      return std::log10(x);
    case Intrinsic::kLog1p:
      return std::log1p(x);
    case Intrinsic::kTan:
      return std::tan(x);
    case Intrinsic::kAsin:
      return std::asin(x);
    case Intrinsic::kAcos:
      return std::acos(x);
    case Intrinsic::kAtan:
      return std::atan(x);
    case Intrinsic::kSinh:
      return std::sinh(x);
    case Intrinsic::kCosh:
      return std::cosh(x);
    case Intrinsic::kAsinh:
      return std::asinh(x);
    case Intrinsic::kAcosh:
      return std::acosh(x);
    case Intrinsic::kAtanh:
      return std::atanh(x);
    case Intrinsic::kFloor:
      return std::floor(x);
    case Intrinsic::kCeil:
      return std::ceil(x);
    case Intrinsic::kTrunc:
      return std::trunc(x);
    case Intrinsic::kRoundTiesAway:
      return std::round(x);
    default:
      return std::nearbyint(x);
  }
}

double BinaryMath(Intrinsic op, double x, double y, DataType type) {
  switch (op) {
    case Intrinsic::kAtan2:
      return std::atan2(x, y);
    case Intrinsic::kHypot:
      return std::hypot(x, y);
    case Intrinsic::kCopysign:
      return std::copysign(x, y);
    case Intrinsic::kNextafter:
      return type.bits() == 64 ? std::nextafter(x, y)
                               : std::nextafter(static_cast<float>(x), static_cast<float>(y));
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
  if (IsMathFunction(op)) {
    return {
        .real = RoundFloat(
            Info(op).arity == 1 ? UnaryMath(op, a.real) : BinaryMath(op, a.real, b.real, to), to)};
  }
  const auto unsigned_bits =
      static_cast<uint64_t>(WrapInteger(a.integer, DataType::UInt(from.bits())));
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
    case Intrinsic::kPopcount:
      return {.integer = std::popcount(unsigned_bits)};
    case Intrinsic::kClz:
      return {.integer = std::countl_zero(unsigned_bits) - (64 - from.bits())};
    case Intrinsic::kAssume:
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

}  // namespace loopscope::inline backend::reference
