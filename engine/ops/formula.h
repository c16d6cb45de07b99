#pragma once

#include "ops/tensor.h"

// Short forms for writing formulas. A C++ number takes the type of the other operand.

namespace loopscope::ops {

// Those of the enclosing namespace, which the ones below would hide.
using loopscope::operator+;
using loopscope::operator-;
using loopscope::operator*;

template <class T>
concept Number = std::is_arithmetic_v<T>;

template <Number T>
PrimExpr Like(const PrimExpr& other, T value) {
  return other->dtype.is_float() ? FloatImm(static_cast<double>(value), other->dtype)
                                 : IntImm(static_cast<int64_t>(value), other->dtype);
}
inline PrimExpr Like(const PrimExpr& /*other*/, const PrimExpr& value) { return value; }

// Indices are full of zeros and ones, which would only clutter the text.
template <Number T>
PrimExpr operator+(const PrimExpr& a, T b) {
  return b == 0 ? a : a + Like(a, b);
}
template <Number T>
PrimExpr operator-(const PrimExpr& a, T b) {
  return b == 0 ? a : a - Like(a, b);
}
template <Number T>
PrimExpr operator*(const PrimExpr& a, T b) {
  return b == 1 ? a : a * Like(a, b);
}
template <Number T>
PrimExpr operator-(T a, const PrimExpr& b) {
  return Like(b, a) - b;
}
/// Truncates on integers.
inline PrimExpr operator/(const PrimExpr& a, const PrimExpr& b) {
  return Binary(BinaryOp::kDiv, a, b);
}
template <Number T>
PrimExpr operator/(const PrimExpr& a, T b) {
  return b == 1 ? a : a / Like(a, b);
}

/// The sum of two indices.
inline PrimExpr Plus(const PrimExpr& a, const PrimExpr& b) {
  return IsConstant(a, 0) ? b : (IsConstant(b, 0) ? a : a + b);
}
inline PrimExpr FloorDiv(const PrimExpr& a, int64_t b) {
  return b <= 1 ? a : Binary(BinaryOp::kFloorDiv, a, Like(a, b));
}
inline PrimExpr FloorMod(const PrimExpr& a, int64_t b) {
  return b <= 1 ? Like(a, 0) : Binary(BinaryOp::kFloorMod, a, Like(a, b));
}

PrimExpr Min(const PrimExpr& a, const auto& b) { return Binary(BinaryOp::kMin, a, Like(a, b)); }
PrimExpr Max(const PrimExpr& a, const auto& b) { return Binary(BinaryOp::kMax, a, Like(a, b)); }
PrimExpr Equal(const PrimExpr& a, const auto& b) { return Binary(BinaryOp::kEq, a, Like(a, b)); }
PrimExpr Less(const PrimExpr& a, const auto& b) { return Binary(BinaryOp::kLt, a, Like(a, b)); }
PrimExpr Greater(const PrimExpr& a, const auto& b) { return Binary(BinaryOp::kGt, a, Like(a, b)); }
PrimExpr AtLeast(const PrimExpr& a, const auto& b) { return Binary(BinaryOp::kGe, a, Like(a, b)); }
/// A NaN stays one.
PrimExpr Clamp(const PrimExpr& x, const auto& low, const auto& high) {
  return Min(Like(x, high), Max(Like(x, low), x));
}

inline PrimExpr And(const PrimExpr& a, const PrimExpr& b) {
  return IsConstant(a, 1) ? b : Binary(BinaryOp::kAnd, a, b);
}
inline PrimExpr Or(const PrimExpr& a, const PrimExpr& b) {
  return IsConstant(b, 0) ? a : Binary(BinaryOp::kOr, a, b);
}
inline PrimExpr Not(const PrimExpr& a) { return Call(Intrinsic::kNot, {a}); }
inline PrimExpr Within(const PrimExpr& index, int64_t extent) {
  return And(AtLeast(index, 0), Less(index, extent));
}
/// Only the side that is chosen is evaluated.
PrimExpr Choose(const PrimExpr& condition, const PrimExpr& yes, const auto& no) {
  if (const std::optional<int64_t> known = ConstantInt(condition))
    return *known != 0 ? yes : Like(yes, no);
  return Call(Intrinsic::kIfThenElse, {condition, yes, Like(yes, no)});
}
/// A minimum or a maximum that is NaN if either operand is.
inline PrimExpr KeepingNaN(BinaryOp op, const PrimExpr& a, const PrimExpr& b) {
  return Binary(op, a, a->dtype.is_float() ? Choose(Equal(a, a), b, a) : b);
}
inline PrimExpr Apply(Intrinsic function, const PrimExpr& x) { return Call(function, {x}); }
inline PrimExpr Exp(const PrimExpr& x) { return Apply(Intrinsic::kExp, x); }
inline PrimExpr Log(const PrimExpr& x) { return Apply(Intrinsic::kLog, x); }
inline PrimExpr Sqrt(const PrimExpr& x) { return Apply(Intrinsic::kSqrt, x); }
inline PrimExpr Abs(const PrimExpr& x) { return Apply(Intrinsic::kAbs, x); }

/// The type in which an operator works on values of `dtype`. It rounds only its result to `dtype`.
inline DataType WorkingType(DataType dtype) {
  return dtype.is_float() && dtype.bits() < 32 ? DataType::Float(32) : dtype;
}
inline PrimExpr Widened(const PrimExpr& x) { return Cast(WorkingType(x->dtype), x); }
inline PrimExpr AsFloat(const PrimExpr& x) { return Cast(DataType::Float(32), x); }

inline PrimExpr IsNaN(const PrimExpr& x) {
  return x->dtype.is_float() ? Not(Equal(x, x)) : BoolImm(false);
}

/// An index from data, which counts from the end if it is negative. One that is outside the axis
/// either way stays as it is, so that an error shows the value that was given.
inline PrimExpr Wrapped(const PrimExpr& index, int64_t extent) {
  const PrimExpr given = Cast(DataType::Int(64), RequireInteger(index, "an index"));
  return Choose(And(Less(given, 0), AtLeast(given, -extent)), given + extent, given);
}

/// What leaves any value as it is; for a minimum or a maximum of floats, an infinity.
inline PrimExpr Identity(Reducer reducer, DataType dtype) {
  if (reducer == Reducer::kSum || reducer == Reducer::kProduct)
    return Cast(dtype, IntImm(reducer == Reducer::kProduct ? 1 : 0));
  if (dtype.is_float()) return FloatImm(reducer == Reducer::kMin ? HUGE_VAL : -HUGE_VAL, dtype);
  return IntLimit(dtype, reducer == Reducer::kMin);
}

template <class List>
List Replaced(List list, int64_t axis, typename List::value_type value) {
  list.at(axis) = std::move(value);
  return list;
}
/// Items [begin, end), or to the end. What the list lacks is left out.
template <class List>
List Part(const List& list, int64_t begin, int64_t end = INT64_MAX) {
  end = std::clamp<int64_t>(end, 0, std::ssize(list));
  return List(list.begin() + std::clamp<int64_t>(begin, 0, end), list.begin() + end);
}
template <class List>
List Joined(List first, const List& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// The row-major position of `index`.
inline PrimExpr Flat(const Index& index, const Shape& shape) {
  PrimExpr flat = IntImm(0);
  for (size_t axis = 0; axis < shape.size(); ++axis)
    flat = Plus(flat * shape[axis], index.at(axis));
  return flat;
}

/// The index of a row-major position.
inline Index Unflat(const PrimExpr& flat, const Shape& shape) {
  Index index;
  for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
    const PrimExpr rest = FloorDiv(flat, Product(Part(shape, axis + 1)));
    index.push_back(
        shape[axis] > 1 && Product(Part(shape, 0, axis)) == 1 ? rest : FloorMod(rest, shape[axis]));
  }
  return index;
}

}  // namespace loopscope::ops
