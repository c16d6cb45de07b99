#pragma once

#include "ops/operator.h"

// What several operators are made of.

namespace loopscope::ops {

/// The type with ONNX's code, unless tensors cannot have it.
std::optional<DataType> RunnableType(int64_t code);
/// The same, with an input error for any other.
DataType ElementType(int64_t code);

Shape BroadcastShape(const Shape& a, const Shape& b);
/// `formula` of one element of each, broadcast together.
Tensor Elementwise(const Tensors& inputs, const Formula& formula);
/// The same on widened elements. A result that is a number is rounded once, to `dtype`.
Tensor RoundedOnce(DataType dtype, const Tensors& inputs, const Formula& formula);
Tensor Converted(const Tensor& tensor, DataType dtype);
/// `tensor` in its working type.
Tensor Widened(const Tensor& tensor);
Tensor Reshaped(const Tensor& tensor, const Shape& shape);
Tensor Transposed(const Tensor& tensor, const Axes& axes);
/// Elements [begin, end) along an axis.
Tensor Sliced(const Tensor& tensor, int64_t axis, int64_t begin, int64_t end);
/// `tensor` in memory, with zeros after its elements along `axis` up to a multiple of `multiple`.
Tensor ZeroPadded(const Tensor& tensor, int64_t axis, int64_t multiple, DataType dtype,
                  const Axes& order = {});
Tensor Concatenated(const Tensors& parts, int64_t axis);

/// Sorted, and counted from the front. An axis may not be there twice.
Axes NormalAxes(Axes axes, int64_t rank);
/// Reduces `formula`, which takes an index of `shape`, and keeps the axes with one element each.
Tensor ReduceOver(Reducer reducer, const Shape& shape, const Axes& axes, const Formula& formula);
/// A vector's element for the channel of `index`, or its only one.
PrimExpr AlongAxis(const Tensor& vector, const Index& index, int64_t axis, const Shape& shape);

/// Says that `reader` reads `data` at indices which come from `indices`, so that the error of one
/// that is out of bounds names the node.
Tensor Indexing(Tensor reader, const Tensor& data, const Tensor& indices);
/// Checks the indices of an input if they are known, since they may be folded into formulas, where
/// no run would check them. They are for axes of `extents` in turn.
void CheckKnownIndices(const Node& node, size_t input, const Shape& extents,
                       const std::function<bool(int64_t index, int64_t extent)>& allowed);

/// The logarithm of a sum of exponentials, in the working type. After a shift by the maximum, one
/// of the `powers` is 1, and adding the others to it would round the small ones away.
Tensor LogOfSum(const Tensor& powers, const Axes& axes);
/// With a mean of 0 and a variance of 1 over the axes, in the working type.
Tensor Normalised(const Tensor& x, const Axes& axes, double epsilon);

/// In the working type. If it `allows_empty` rows, one that is all minus infinity gives zeros.
Tensor Probabilities(const Tensor& x, const Axes& axes, bool allows_empty = false);

/// Applies a product of matrices to operands that may be vectors. It checks that they fit.
Tensor OnMatrices(const Tensor& a, const Tensor& b,
                  const std::function<Tensor(const Tensor&, const Tensor&)>& multiply);
Shape ProductShape(const Tensor& a, const Tensor& b);
/// Numpy's matrix product, in the working type.
Tensor WideMatMul(const Tensor& a, const Tensor& b);
/// The same, in the type of its operands.
Tensor MatMul(const Tensor& a, const Tensor& b);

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
