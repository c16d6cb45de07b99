#pragma once

#include "ops/library/common.h"
#include "ops/library_form.h"

namespace loopscope::ops {

inline Axes ChannelsLast(int64_t rank) { return Layout::ChannelsLast(Shape(rank)).order; }

/// The geometry of a convolution or a pooling.
struct Window {
  Window(const Node& node, const Tensor& x, Shape size)
      : input(Part(x.shape(), 2)), kernel(std::move(size)) {
    const size_t rank = input.size();
    strides = node.Ints("strides", Integers(rank, 1));
    dilations = node.Ints("dilations", Integers(rank, 1));
    pads = node.Ints("pads", Integers(2 * rank, 0));
    if (rank == 0 || kernel.size() != rank || strides.size() != rank || dilations.size() != rank ||
        pads.size() != 2 * rank)
      throw InputError("its window does not have the dimensions of {}",
                       TensorTypeText(x.dtype(), x.shape()));
    constexpr int64_t kLargest = 1 << 20;
    const auto [least, most] = std::ranges::minmax(Joined(Joined(strides, dilations), kernel));
    if (least < 1 || most > kLargest || std::ranges::min(pads) < 0 ||
        std::ranges::max(pads) > kLargest)
      throw InputError("its window's sizes, steps or pads are out of range");
    auto_pad = node.Choice("auto_pad", {"NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"});
  }

  int64_t Span(size_t axis) const { return (kernel[axis] - 1) * dilations[axis] + 1; }

  void ShareOut(size_t axis, int64_t padding) {
    pads[axis] = auto_pad == "SAME_UPPER" ? padding >> 1 : padding - (padding >> 1);
    pads[axis + input.size()] = padding - pads[axis];
  }

  // Settles the padding, and returns the output's extents.
  //
  // With "SAME" and a stride that is longer than the window, the windows cover less than the input.
  // ONNX then starts a convolution at the first element, but `centres` the windows of a pooling.
  Shape Slide(bool rounds_up = false, bool centres = false) {
    Shape output;
    for (size_t axis = 0; axis < input.size(); ++axis) {
      const int64_t stride = strides[axis];
      if (auto_pad.starts_with("SAME")) {
        const int64_t padding = (input[axis] - 1) / stride * stride + Span(axis) - input[axis];
        ShareOut(axis, std::max<int64_t>(0, padding));
        if (padding < 0 && centres) {
          pads[axis] = padding >> 1;
          pads[axis + input.size()] = padding - pads[axis];
        }
      }
      const int64_t room = input[axis] + pads[axis] + pads[axis + input.size()] - Span(axis);
      if (room <= (rounds_up ? -stride : -1))
        throw InputError("a window of {} does not fit an axis of {}", Span(axis), input[axis]);
      int64_t steps = room / stride;
      if (rounds_up && room % stride > 0 && (steps + 1) * stride < input[axis] + pads[axis])
        ++steps;
      output.push_back(steps + 1);
    }
    return output;
  }

  // In the padded input, for the spatial part of the output's index `i`.
  Index At(const Index& i, const Index& k) const {
    Index at;
    for (size_t axis = 0; axis < input.size(); ++axis)
      at.push_back(Plus(i[axis + 2] * strides[axis], k[axis] * dilations[axis]));
    return at;
  }

  // What a library reads, since it does the padding itself.
  static const Tensor& Unpadded(const Tensor& x, const Tensor& padded) {
    return padded->name == "pad" ? x : padded;
  }

  Index Unpadded(Index at) const {
    for (size_t axis = 0; axis < input.size(); ++axis) at[axis] = at[axis] - pads[axis];
    return at;
  }

  // The input in memory, with as much of the scalar `fill` as the windows of `output` reach.
  Tensor Padded(const Tensor& x, const Shape& output, const Tensor& fill) const {
    Shape reach;
    for (size_t axis = 0; axis < input.size(); ++axis)
      reach.push_back(std::max(input[axis], (output[axis] - 1) * strides[axis] + Span(axis)));
    const Axes order = ChannelsLast(x.rank());
    if (reach == input && Part(pads, 0, std::ssize(input)) == Integers(input.size(), 0))
      return Stored(x, order);
    return Stored(Named(Map(
                            Joined(Part(x.shape(), 0, 2), reach),
                            [&](const Index& i) {
                              const Index at = Unpadded(Part(i, 2));
                              return Choose(IsInside(at), x(Joined(Part(i, 0, 2), at)), fill({}));
                            },
                            order),
                        "pad"),
                  order);
  }

  LibraryForm FormOf(Primitive::Kind kind, const Tensor& x) const {
    return {{kind, {LayoutOf(x)}, {}, kernel, strides, dilations, Part(pads, 0, std::ssize(input))},
            {x}};
  }

  // ONNX has the weights of a transposed convolution by input channel first.
  LibraryForm FormOf(Primitive::Kind kind, const Tensor& x, const Tensor& weights,
                     int64_t groups) const {
    LibraryForm form = FormOf(kind, x);
    Shape shape = Replaced(weights.shape(), 0, weights.extent(0) / groups);
    Layout layout = Layout::RowMajor(groups > 1 ? Joined({groups}, shape) : shape);
    if (const size_t first = groups > 1 ? 1 : 0; kind == Primitive::Kind::kTransposedConvolution) {
      std::swap(layout.shape[first], layout.shape[first + 1]);
      std::swap(layout.order[first], layout.order[first + 1]);
    }
    form.primitive.operands.push_back(layout);
    form.operands.push_back(weights);
    return form;
  }

  PrimExpr IsInside(const Index& at) const {
    PrimExpr is_inside = BoolImm(true);
    for (size_t axis = 0; axis < input.size(); ++axis)
      is_inside = And(is_inside, Within(at[axis], input[axis]));
    return is_inside;
  }

  Shape input;
  Shape kernel;
  Integers strides;
  Integers dilations;
  Integers pads;
  std::string auto_pad;
};

// The input channel for the `k`-th weight of an output channel.
inline PrimExpr ChannelInGroup(const PrimExpr& output, const PrimExpr& k, int64_t groups,
                               int64_t outputs, int64_t inputs) {
  return groups == 1 ? k : Plus(FloorDiv(output, outputs / groups) * (inputs / groups), k);
}

inline Tensor RowMajor(const Tensor& weights) {
  return weights->order == PlainOrder(weights.rank()) ? weights : Stored(weights);
}

/// The window of a convolution. It is an input error if the weights do not fit the input.
Window ConvolutionWindow(const Node& node, const Tensor& x, const Tensor& weights);

}  // namespace loopscope::ops
