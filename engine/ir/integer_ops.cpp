#include "ir/integer_ops.h"

#include "runtime/scalar.h"

namespace loopscope::inline ir {
namespace {

int64_t Divide(BinaryOp op, int64_t a, int64_t b, bool is_signed) {
  const bool quotient = op == BinaryOp::kDiv || op == BinaryOp::kFloorDiv;
  const auto ua = static_cast<uint64_t>(a);
  const auto ub = static_cast<uint64_t>(b);
  if (!is_signed) return static_cast<int64_t>(quotient ? ua / ub : ua % ub);
  if (b == -1) return quotient ? static_cast<int64_t>(0 - ua) : 0;  // The minimum would trap.
  const bool floors = op == BinaryOp::kFloorDiv || op == BinaryOp::kFloorMod;
  const bool adjust = floors && a % b != 0 && (a < 0) != (b < 0);
  return quotient ? a / b - (adjust ? 1 : 0) : a % b + (adjust ? b : 0);
}

uint64_t ApplyUnwrapped(BinaryOp op, int64_t a, int64_t b, DataType type) {
  const auto ua = static_cast<uint64_t>(a);
  const auto ub = static_cast<uint64_t>(b);
  const bool less = type.is_signed() ? a < b : ua < ub;
  const uint64_t shift = ub & (type.bits() - 1);
  switch (op) {
    case BinaryOp::kAdd:
      return ua + ub;
    case BinaryOp::kSub:
      return ua - ub;
    case BinaryOp::kMul:
      return ua * ub;
    case BinaryOp::kMin:
      return less ? ua : ub;
    case BinaryOp::kMax:
      return less ? ub : ua;
    case BinaryOp::kAnd:
    case BinaryOp::kBitAnd:
      return ua & ub;
    case BinaryOp::kOr:
    case BinaryOp::kBitOr:
      return ua | ub;
    case BinaryOp::kBitXor:
      return ua ^ ub;
    case BinaryOp::kShiftLeft:
      return ua << shift;
    case BinaryOp::kShiftRight:
      return type.is_signed() ? static_cast<uint64_t>(a >> shift) : ua >> shift;
    case BinaryOp::kEq:
      return a == b;
    case BinaryOp::kNe:
      return a != b;
    case BinaryOp::kLt:
      return less;
    case BinaryOp::kLe:
      return less || a == b;
    case BinaryOp::kGt:
      return !less && a != b;
    case BinaryOp::kGe:
      return !less;
    default:
      return Divide(op, a, b, type.is_signed());
  }
}

}  // namespace

int64_t ApplyToIntegers(BinaryOp op, int64_t a, int64_t b, DataType type) {
  return WrapInteger(static_cast<int64_t>(ApplyUnwrapped(op, a, b, type)), type);
}

int64_t EvaluateSize(const PrimExpr& size, const SizeBindings& bindings) {
  if (size->dtype.is_integer()) {
    if (const auto* imm = size.As<IntImmNode>()) return imm->value;
    if (const auto* var = size.As<VarNode>()) {
      const auto found = bindings.find(var);
      if (found == bindings.end()) {
        throw InputError("the size {0} has no value; give it one with --dim {0}=N", var->name);
      }
      return found->second;
    }
    if (const auto* check = size.As<CheckNode>()) return EvaluateSize(check->value, bindings);
    if (const auto* cast = size.As<CastNode>()) {
      return WrapInteger(EvaluateSize(cast->value, bindings), cast->dtype);
    }
    if (const auto* binary = size.As<BinaryNode>()) {
      const int64_t b = EvaluateSize(binary->b, bindings);
      if (IsDivision(binary->op) && b == 0) throw InputError("a size is divided by zero");
      return ApplyToIntegers(binary->op, EvaluateSize(binary->a, bindings), b, binary->a->dtype);
    }
  }
  throw InputError("a size may use only integer arithmetic on other sizes");
}

}  // namespace loopscope::inline ir
