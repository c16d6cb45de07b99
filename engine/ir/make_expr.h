#pragma once

#include <optional>
#include <string>

#include "ir/expr.h"

// Builds well-typed expressions. Mixed operands widen as in TVM: to the larger type, with a float
// beating an integer. Integer constants fold. A type error is an input error, except that an
// operand of unknown type makes the result unknown too.

namespace loopscope::inline ir {

PrimExpr IntImm(int64_t value, DataType dtype);
/// The highest or the lowest value of an integer type.
PrimExpr IntLimit(DataType dtype, bool highest);
/// An int32, or an int64 if the value needs it.
PrimExpr IntImm(int64_t value);
PrimExpr FloatImm(double value, DataType dtype = DataType::Float(32));
PrimExpr BoolImm(bool value);
PrimExpr StringImm(std::string value);
PrimExpr Verbatim(std::string text);
Var MakeVar(std::string name, DataType dtype);

PrimExpr Binary(BinaryOp op, const PrimExpr& a, const PrimExpr& b);
PrimExpr Cast(DataType dtype, const PrimExpr& value);
PrimExpr Reinterpret(DataType dtype, const PrimExpr& value);
PrimExpr Call(Intrinsic op, Array<PrimExpr> args);
PrimExpr Shuffle(const Array<PrimExpr>& vectors, const Array<PrimExpr>& picks);
PrimExpr BufferLoad(const Buffer& buffer, const Array<PrimExpr>& indices,
                    SourcePosition position = {});

/// The type in which `a` and `b` are combined.
DataType CommonType(DataType a, DataType b);
/// An implicit cast, which leaves alone what is of unknown type.
PrimExpr Convert(DataType dtype, const PrimExpr& value);
/// `value` as a bool: a number is compared with zero.
PrimExpr AsCondition(const PrimExpr& value);
/// Returns `value`, and fails unless it is an integer. `role` names it in the message.
PrimExpr RequireInteger(const PrimExpr& value, std::string_view role);
/// Fails unless there is one integer index for each dimension.
void CheckIndices(const Buffer& buffer, const Array<PrimExpr>& indices);

/// The type of `buffer[indices]`: a vector, if the last index is one.
DataType AccessType(const Buffer& buffer, const Array<PrimExpr>& indices);

Range MakeRange(PrimExpr begin, PrimExpr end = nullptr);
/// `end - begin`.
PrimExpr Extent(const PrimExpr& begin, const PrimExpr& end);
BufferRegion MakeRegion(Buffer buffer, Array<Range> ranges);
/// A dense buffer with a pointer variable of its own. The caller may still set other fields.
ObjectPtr<BufferNode> MakeBuffer(const std::string& name, Array<PrimExpr> shape, DataType dtype);

/// The extents of the memory that a buffer needs. With strides or an offset that is not its shape.
Array<PrimExpr> StorageExtents(const Buffer& buffer);

std::optional<int64_t> ConstantInt(const PrimExpr& expr);
/// Whether two expressions are the same arithmetic on the same variables and integers.
bool SameInteger(const PrimExpr& a, const PrimExpr& b);
/// `a - b`, if they are sums that differ only by a constant. It is defined in arith/.
std::optional<int64_t> ConstantDifference(const PrimExpr& a, const PrimExpr& b);
inline bool IsConstant(const PrimExpr& expr, int64_t value) { return ConstantInt(expr) == value; }

inline PrimExpr operator+(const PrimExpr& a, const PrimExpr& b) {
  return Binary(BinaryOp::kAdd, a, b);
}
inline PrimExpr operator-(const PrimExpr& a, const PrimExpr& b) {
  return Binary(BinaryOp::kSub, a, b);
}
inline PrimExpr operator*(const PrimExpr& a, const PrimExpr& b) {
  return Binary(BinaryOp::kMul, a, b);
}

}  // namespace loopscope::inline ir
