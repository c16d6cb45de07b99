#pragma once

#include "ops/operator.h"

// What several operators are made of.

namespace loopscope::ops {

/// ONNX's code for an element type. One that cannot be run is an input error.
DataType ElementType(int64_t code);

Shape BroadcastShape(const Shape& a, const Shape& b);
/// `formula` of one element of each, broadcast together.
Tensor Elementwise(const Tensors& inputs, const Formula& formula);
Tensor Converted(const Tensor& tensor, DataType dtype);
Tensor Reshaped(const Tensor& tensor, const Shape& shape);
Tensor Transposed(const Tensor& tensor, const Axes& axes);
Tensor Concatenated(const Tensors& parts, int64_t axis);

/// Sorted, and counted from the front. An axis may not be there twice.
Axes NormalAxes(Axes axes, int64_t rank);
/// Reduces `formula`, which takes an index of `shape`, and keeps the axes with one element each.
Tensor ReduceOver(Reducer reducer, const Shape& shape, const Axes& axes, const Formula& formula);
/// A vector's element for the channel of `index`, or its only one.
PrimExpr AlongAxis(const Tensor& vector, const Index& index, int64_t axis, const Shape& shape);

/// With a mean of 0 and a variance of 1 over the axes.
Tensor Normalised(const Tensor& x, const Axes& axes, double epsilon);

/// Numpy's matrix product.
Tensor MatMul(const Tensor& a, const Tensor& b);
/// With the node's strides, padding, dilations and groups.
Tensor Convolve(const Node& node, const Tensor& x, const Tensor& filters);

/// Weights in blocks along `axis`, so that a tile of results reads consecutive memory.
class PackedWeights {
 public:
  /// `inner` are the other axes, in the order in which a reduction goes through them.
  PackedWeights(const Tensor& weights, int64_t axis, Axes inner);
  PrimExpr operator()(const Index& index) const;

 private:
  int64_t axis_;
  Axes inner_;
  int64_t block_;
  Tensor packed_;
};

}  // namespace loopscope::ops
