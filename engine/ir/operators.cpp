#include "ir/operators.h"

#include <array>

namespace loopscope::inline ir {
namespace {

constexpr auto kBinaryOps = std::to_array<BinaryOpInfo>({
    {BinaryOp::kAdd, "Add", "+", 9},
    {BinaryOp::kSub, "Sub", "-", 9},
    {BinaryOp::kMul, "Mul", "*", 10},
    {BinaryOp::kDiv, "Div", "/", 10},
    {BinaryOp::kMod, "truncmod", "", 0},
    {BinaryOp::kFloorDiv, "floordiv", "//", 10},
    {BinaryOp::kFloorMod, "floormod", "%", 10},
    {BinaryOp::kMin, "min", "", 0},
    {BinaryOp::kMax, "max", "", 0},
    {BinaryOp::kBitAnd, "bitwise_and", "&", 7},
    {BinaryOp::kBitOr, "bitwise_or", "|", 5},
    {BinaryOp::kBitXor, "bitwise_xor", "^", 6},
    {BinaryOp::kShiftLeft, "shift_left", "<<", 8},
    {BinaryOp::kShiftRight, "shift_right", ">>", 8},
    {BinaryOp::kEq, "EQ", "==", 4},
    {BinaryOp::kNe, "NE", "!=", 4},
    {BinaryOp::kLt, "LT", "<", 4},
    {BinaryOp::kLe, "LE", "<=", 4},
    {BinaryOp::kGt, "GT", ">", 4},
    {BinaryOp::kGe, "GE", ">=", 4},
    {BinaryOp::kAnd, "And", "and", 2},
    {BinaryOp::kOr, "Or", "or", 1},
});

constexpr auto kIntrinsics = std::to_array<IntrinsicInfo>({
    {Intrinsic::kExp, "exp", 1},
    {Intrinsic::kExp2, "exp2", 1},
    {Intrinsic::kLog, "log", 1},
    {Intrinsic::kLog2, "log2", 1},
    {Intrinsic::kSqrt, "sqrt", 1},
    {Intrinsic::kRsqrt, "rsqrt", 1},
    {Intrinsic::kSigmoid, "sigmoid", 1},
    {Intrinsic::kTanh, "tanh", 1},
    {Intrinsic::kErf, "erf", 1},
    {Intrinsic::kSin, "sin", 1},
    {Intrinsic::kCos, "cos", 1},
    {Intrinsic::kExp10, "exp10", 1},
    {Intrinsic::kLog10, "log10", 1},
    {Intrinsic::kLog1p, "log1p", 1},
    {Intrinsic::kTan, "tan", 1},
    {Intrinsic::kAsin, "asin", 1},
    {Intrinsic::kAcos, "acos", 1},
    {Intrinsic::kAtan, "atan", 1},
    {Intrinsic::kSinh, "sinh", 1},
    {Intrinsic::kCosh, "cosh", 1},
    {Intrinsic::kAsinh, "asinh", 1},
    {Intrinsic::kAcosh, "acosh", 1},
    {Intrinsic::kAtanh, "atanh", 1},
    {Intrinsic::kFloor, "floor", 1},
    {Intrinsic::kCeil, "ceil", 1},
    {Intrinsic::kTrunc, "trunc", 1},
    {Intrinsic::kRoundTiesAway, "round", 1},
    {Intrinsic::kRoundTiesEven, "nearbyint", 1},
    {Intrinsic::kAtan2, "atan2", 2},
    {Intrinsic::kHypot, "hypot", 2},
    {Intrinsic::kCopysign, "copysign", 2},
    {Intrinsic::kNextafter, "nextafter", 2},
    {Intrinsic::kPow, "pow", 2},
    {Intrinsic::kAbs, "abs", 1},
    {Intrinsic::kNot, "Not", 1},
    {Intrinsic::kBitNot, "bitwise_not", 1},
    {Intrinsic::kPopcount, "popcount", 1},
    {Intrinsic::kClz, "clz", 1},
    {Intrinsic::kLikely, "likely", 1},
    {Intrinsic::kAssume, "assume", 1},
    {Intrinsic::kReinterpret, "reinterpret", 1},
    {Intrinsic::kSelect, "Select", 3},
    {Intrinsic::kIfThenElse, "if_then_else", 3},
    {Intrinsic::kRamp, "Ramp", 3},
    {Intrinsic::kBroadcast, "Broadcast", 2},
    {Intrinsic::kShuffle, "Shuffle", -1},
    {Intrinsic::kProcessor, "call_llvm_pure_intrin", -1},
    {Intrinsic::kBreak, "break_loop", 0},
    {Intrinsic::kContinue, "continue_loop", 0},
    {Intrinsic::kReturn, "ret", 1},
    {Intrinsic::kThreadAllreduce, "tvm_thread_allreduce", -1},
    {Intrinsic::kStorageSync, "tvm_storage_sync", -1},
});

constexpr bool InEnumOrder(const auto& table) {
  for (size_t i = 0; i < table.size(); ++i) {
    if (static_cast<size_t>(table[i].op) != i) return false;
  }
  return true;
}
static_assert(InEnumOrder(kBinaryOps) && InEnumOrder(kIntrinsics));

}  // namespace

std::span<const BinaryOpInfo> BinaryOps() { return kBinaryOps; }
std::span<const IntrinsicInfo> Intrinsics() { return kIntrinsics; }

}  // namespace loopscope::inline ir
