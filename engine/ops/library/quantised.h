#pragma once

#include "ops/library/common.h"

// Quantised models write the same work in three forms: operators such as QLinearConv, float
// operators between DequantizeLinear and QuantizeLinear, and MatMulInteger with its scaling written
// out. They all meet here. A dequantised tensor remembers its integers, a product of two such
// tensors multiplies those, and its result is again dequantised, from int32. The float tensors in
// between are then read by nothing, and get no kernel.

namespace loopscope::ops {

/// ONNX's codes for the types that only weights and quantised results may have.
inline constexpr int kUint4 = 21;
inline constexpr int kInt4 = 22;

/// Stands for `(values - zero) * scale`.
struct Quantised {
  Tensor values;
  /// One number, one for each index along `axis`, or with a `block`, one for so many along it.
  Tensor scale;
  Tensor zero;  ///< In the same way. Null for 0.
  int64_t axis = 0;
  int64_t block = 0;

  bool has_one_scale() const { return scale.size() == 1 && (!zero || zero.size() == 1); }
};

Tensor Dequantise(Quantised integers, DataType dtype = DataType::Float(32));
/// To the type of `like.zero`, with the other members of `like` but its values.
Tensor Quantise(const Tensor& x, const Quantised& like);
/// To uint8, over the range that `x` turns out to have.
Quantised QuantiseDynamically(const Tensor& x);

/// Null unless `x` is dequantised from 8 bits, without blocks.
const Quantised* EightBitsOf(const Tensor& x);
/// Whether it is, and with one scale for all.
bool HasOneScale(const Tensor& x);
/// Whether that scale is also known to be positive.
bool KeepsOrderOfIntegers(const Tensor& x);
/// For such a tensor, work that only picks among its elements.
Tensor OnIntegers(const Tensor& x, const std::function<Tensor(const Tensor&)>& pick);

/// `(a - a_zero) (b - b_zero) + bias` in int32. Zero points are broadcast, and like the bias, which
/// is one for each column, they may be null.
Tensor IntegerMatMul(const Tensor& a, const Tensor& a_zero, const Tensor& b, const Tensor& b_zero,
                     const Tensor& bias = {});
/// The same with the node's window. `x` has one zero point, and the weights one or one for each
/// output channel.
Tensor IntegerConvolution(const Node& node, const Tensor& x, const Tensor& x_zero,
                          const Tensor& weights, const Tensor& weights_zero,
                          const Tensor& bias = {});

/// These give null unless the operands are dequantised in a way that lets the integers be used.
Tensor QuantisedMatMul(const Tensor& a, const Tensor& b, const Tensor& bias = {});
Tensor QuantisedConvolution(const Node& node);
/// Of floats by weights of 4 bits, in blocks along the sum.
Tensor BlockQuantisedMatMul(const Tensor& a, const Quantised& weights);

/// Numbers of fewer than 8 bits that lie in `bytes`, low bits first.
PrimExpr PackedNumber(const Formula& byte_at, const PrimExpr& position, int64_t bits);
/// ONNX's int4 or uint4, as a tensor of int8 or uint8.
Tensor UnpackedNibbles(const Tensor& bytes, const Shape& shape, bool is_signed);

}  // namespace loopscope::ops
