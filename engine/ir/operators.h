#pragma once

#include <cstdint>
#include <span>
#include <string_view>

// The operators of loop-level expressions, and how TVMScript spells them.

namespace loopscope::inline ir {

enum class BinaryOp : uint8_t {
  kAdd,
  kSub,
  kMul,
  kDiv,  ///< Truncates on integers.
  kMod,  ///< The remainder of kDiv.
  kFloorDiv,
  kFloorMod,
  kMin,
  kMax,
  kBitAnd,
  kBitOr,
  kBitXor,
  kShiftLeft,
  kShiftRight,
  kEq,
  kNe,
  kLt,
  kLe,
  kGt,
  kGe,
  kAnd,
  kOr,
};

struct BinaryOpInfo {
  BinaryOp op;
  std::string_view name;    ///< As in `T.floordiv(a, b)`.
  std::string_view symbol;  ///< Python's operator, if there is one.
  int precedence;           ///< Of the symbol; higher binds tighter.
};

enum class Intrinsic : uint8_t {
  // Float in, float out.
  kExp,
  kExp2,
  kLog,
  kLog2,
  kSqrt,
  kRsqrt,
  kSigmoid,
  kTanh,
  kErf,
  kSin,
  kCos,
  kExp10,
  kLog10,
  kLog1p,
  kTan,
  kAsin,
  kAcos,
  kAtan,
  kSinh,
  kCosh,
  kAsinh,
  kAcosh,
  kAtanh,
  kFloor,
  kCeil,
  kTrunc,
  kRoundTiesAway,
  kRoundTiesEven,
  kAtan2,
  kHypot,
  kCopysign,
  kNextafter,
  kPow,
  // Others.
  kAbs,
  kNot,
  kBitNot,
  kPopcount,
  kClz,
  kLikely,
  kAssume,
  kReinterpret,
  kSelect,  ///< May evaluate both sides in TVM. Here it is as lazy as kIfThenElse.
  kIfThenElse,
  // Vectors.
  kRamp,
  kBroadcast,
  kShuffle,    ///< Its arguments are the number of vectors, the vectors, and the lanes to pick.
  kProcessor,  ///< See processor_intrinsics.h.
  // Jumps, which are whole statements.
  kBreak,
  kContinue,
  kReturn,
  // These need threads that run together.
  kThreadAllreduce,
  kStorageSync,
};

struct IntrinsicInfo {
  Intrinsic op;
  std::string_view name;  ///< As in `T.exp(x)`, in the classic spelling.
  int arity;              ///< -1 for any number of arguments.
};

std::span<const BinaryOpInfo> BinaryOps();
std::span<const IntrinsicInfo> Intrinsics();

inline const BinaryOpInfo& Info(BinaryOp op) { return BinaryOps()[static_cast<size_t>(op)]; }
inline const IntrinsicInfo& Info(Intrinsic op) { return Intrinsics()[static_cast<size_t>(op)]; }
inline std::string_view ToString(BinaryOp op) { return Info(op).name; }
inline std::string_view ToString(Intrinsic op) { return Info(op).name; }

constexpr bool IsDivision(BinaryOp op) { return op >= BinaryOp::kDiv && op <= BinaryOp::kFloorMod; }
constexpr bool IsBitwise(BinaryOp op) {
  return op >= BinaryOp::kBitAnd && op <= BinaryOp::kShiftRight;
}
constexpr bool IsComparison(BinaryOp op) { return op >= BinaryOp::kEq && op <= BinaryOp::kGe; }
constexpr bool IsLogical(BinaryOp op) { return op >= BinaryOp::kAnd; }
constexpr bool IsMathFunction(Intrinsic op) { return op <= Intrinsic::kPow; }
constexpr bool IsConditional(Intrinsic op) {
  return op == Intrinsic::kSelect || op == Intrinsic::kIfThenElse;
}
constexpr bool IsJump(Intrinsic op) { return op >= Intrinsic::kBreak && op <= Intrinsic::kReturn; }
constexpr bool IsCollective(Intrinsic op) { return op >= Intrinsic::kThreadAllreduce; }

}  // namespace loopscope::inline ir
