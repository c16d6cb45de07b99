// Convolution and pooling, in any number of dimensions. They keep their channels last in memory, so
// that vectors run along those.

#include "ops/library/common.h"

#include "ops/library_form.h"

namespace loopscope::ops {
namespace {

Axes ChannelsLast(int64_t rank) { return Layout::ChannelsLast(Shape(rank)).order; }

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

  // The input in memory, with as much padding as the windows of `output` reach.
  Tensor Padded(const Tensor& x, const Shape& output, const PrimExpr& fill) const {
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
                              return Choose(IsInside(at), x(Joined(Part(i, 0, 2), at)), fill);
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

Tensor WithBias(const Node& node, const Tensor& y) {
  return Map(y.shape(), [&](const Index& i) {
    return Cast(node[0].dtype(), node.Has(2) ? y(i) + AlongAxis(node[2], i, 1, y.shape()) : y(i));
  });
}

// The input channel for the `k`-th weight of an output channel.
PrimExpr ChannelInGroup(const PrimExpr& output, const PrimExpr& k, int64_t groups, int64_t outputs,
                        int64_t inputs) {
  return groups == 1 ? k : Plus(FloorDiv(output, outputs / groups) * (inputs / groups), k);
}

Tensor RowMajor(const Tensor& weights) {
  return weights->order == PlainOrder(weights.rank()) ? weights : Stored(weights);
}

Tensors ConvTranspose(const Node& node) {
  const Tensor weights = RowMajor(node[1]);
  Window window(node, node[0], Part(weights.shape(), 2));
  const int64_t groups = node.Int("group", 1);
  const int64_t channels = node[0].extent(1);
  const int64_t rank = std::ssize(window.input);
  const Integers extra = node.Ints("output_padding", Integers(rank, 0));
  const Shape wanted = node.Ints("output_shape", Shape());
  node.Ints("kernel_shape", Shape());
  if (groups < 1 || weights.extent(0) != channels || channels % groups != 0 ||
      std::ssize(extra) != rank)
    throw InputError("weights of [{}] do not fit {} channels in {} groups",
                     fmt::join(weights.shape(), ", "), channels, groups);
  Shape shape{node[0].extent(0), weights.extent(1) * groups};
  for (int64_t axis = 0; axis < rank; ++axis) {
    const int64_t full =
        window.strides[axis] * (window.input[axis] - 1) + extra[axis] + window.Span(axis);
    if (!wanted.empty()) {
      window.ShareOut(axis, full - wanted.at(wanted.size() - rank + axis));
      window.pads[axis + rank] += std::min<int64_t>(window.pads[axis], 0);
      window.pads[axis] = std::max<int64_t>(window.pads[axis], 0);
    } else if (window.auto_pad.starts_with("SAME")) {
      window.ShareOut(axis, std::max<int64_t>(0, full - window.input[axis] * window.strides[axis]));
    }
    shape.push_back(full - window.pads[axis] - window.pads[axis + rank]);
  }
  const Tensor x = Stored(node[0], ChannelsLast(rank + 2));
  const PackedWeights packed(weights, 1, Joined(Part(PlainOrder(rank + 2), 2), {0}));
  const Tensor sum = Reduce(
      Reducer::kSum, shape, Joined(window.kernel, {channels / groups}),
      [&](const Index& i, const Index& k) {
        Index at;
        PrimExpr is_hit = BoolImm(true);
        for (int64_t axis = 0; axis < rank; ++axis) {
          const PrimExpr spread =
              i[axis + 2] + window.pads[axis] - k[axis] * window.dilations[axis];
          is_hit = And(is_hit, Equal(FloorMod(spread, window.strides[axis]), 0));
          at.push_back(FloorDiv(spread, window.strides[axis]));
        }
        const PrimExpr channel = ChannelInGroup(i[1], k.back(), groups, shape[1], channels);
        const PrimExpr value =
            Choose(And(is_hit, window.IsInside(at)), x(Joined({i[0], channel}, at)), 0);
        return Widened(value) *
               Widened(
                   packed(Joined({channel, groups == 1 ? i[1] : FloorMod(i[1], weights.extent(1))},
                                 Part(k, 0, rank))));
      },
      x->order);
  return {WithBias(node, WithLibraryForm(sum, window.FormOf(Primitive::Kind::kTransposedConvolution,
                                                            x, weights, groups)))};
}

struct Pooling : Window {
  explicit Pooling(const Node& node)
      : Window(node, node[0], node.Ints("kernel_shape")),
        output(Slide(node.Int("ceil_mode", 0) != 0, true)),
        shape(Joined(Part(node[0].shape(), 0, 2), output)) {}

  Tensor Pool(Reducer reducer, const Tensor& x) const {
    const Tensor padded = Padded(x, output, Identity(reducer, x.dtype()));
    Tensor pooled = Reduce(
        reducer, shape, kernel,
        [&](const Index& i, const Index& k) {
          const PrimExpr value = padded(Joined(Part(i, 0, 2), At(i, k)));
          return reducer == Reducer::kSum ? Widened(value) : value;
        },
        padded->order);
    if (std::ranges::min(pads) < 0) return pooled;  // No library takes a negative padding.
    return WithLibraryForm(pooled, FormOf(reducer == Reducer::kMax ? Primitive::Kind::kMaxPool
                                                                   : Primitive::Kind::kSumPool,
                                          Unpadded(x, padded)));
  }

  Shape output;
  Shape shape;
};

Tensors MaxPool(const Node& node) {
  const Tensor& x = node[0];
  const Pooling pooling(node);
  const Tensor most = pooling.Pool(Reducer::kMax, x);
  const bool is_column_major = node.Int("storage_order", 0) != 0;
  if (node.output_count < 2) return {most};
  const Tensor first =
      Reduce(Reducer::kMin, pooling.shape, pooling.kernel, [&](const Index& i, const Index& k) {
        const Index at = pooling.Unpadded(pooling.At(i, k));
        const Index whole = Joined(Part(i, 0, 2), at);
        const PrimExpr is_most = Or(Equal(x(whole), most(i)), IsNaN(x(whole)));
        return Choose(Choose(pooling.IsInside(at), is_most, 0), Flat(whole, x.shape()), INT32_MAX);
      });
  return {most, Elementwise({first}, [&](const Index& flat) {
            Index index = Unflat(flat[0], x.shape());
            Shape shape = x.shape();
            std::reverse(index.begin() + 2, index.end());
            std::reverse(shape.begin() + 2, shape.end());
            return Cast(DataType::Int(64), is_column_major ? Flat(index, shape) : flat[0]);
          })};
}

Tensors AveragePool(const Node& node) {
  const Pooling pooling(node);
  const Tensor sum = pooling.Pool(Reducer::kSum, node[0]);
  const int64_t counts_pads = node.Int("count_include_pad", 0) != 0 ? 1 : 0;
  if (node.Int("ceil_mode", 0) == 0 && (counts_pads != 0 || std::ranges::max(pooling.pads) == 0))
    return {RoundedOnce(node[0].dtype(), {sum},
                        [&](const Index& v) { return v[0] / Product(pooling.kernel); })};
  const Tensor count = Reduce(
      Reducer::kSum, Joined({1, 1}, pooling.output), pooling.kernel,
      [&](const Index& i, const Index& k) {
        PrimExpr counts = BoolImm(true);
        for (size_t axis = 0; const PrimExpr& at : pooling.Unpadded(pooling.At(i, k))) {
          const int64_t end =
              pooling.input[axis] + counts_pads * pooling.pads[axis + pooling.input.size()];
          counts = And(counts, And(AtLeast(at, -counts_pads * pooling.pads[axis]), Less(at, end)));
          ++axis;
        }
        return Cast(sum.dtype(), counts);
      });
  return {RoundedOnce(node[0].dtype(), {sum, count}, [](const Index& v) { return v[0] / v[1]; })};
}

}  // namespace

Tensor Convolve(const Node& node, const Tensor& x, const Tensor& filters) {
  const Tensor weights = RowMajor(filters);
  Window window(node, x, Part(weights.shape(), 2));
  const int64_t groups = node.Int("group", 1);
  const int64_t outputs = weights.extent(0);
  if (groups < 1 || outputs % groups != 0 || x.extent(1) % groups != 0 ||
      weights.extent(1) != x.extent(1) / groups || x.dtype() != weights.dtype() ||
      node.Ints("kernel_shape", window.kernel) != window.kernel)
    throw InputError("weights of {} do not fit {} in {} group(s)",
                     TensorTypeText(weights.dtype(), weights.shape()),
                     TensorTypeText(x.dtype(), x.shape()), groups);
  const Shape output = window.Slide();
  const Tensor padded = window.Padded(x, output, Identity(Reducer::kSum, x.dtype()));
  const PackedWeights packed(weights, 0, Joined(Part(PlainOrder(x.rank()), 2), {1}));
  const Tensor sum = Reduce(
      Reducer::kSum, Joined({x.extent(0), outputs}, output),
      Joined(window.kernel, {weights.extent(1)}),
      [&](const Index& i, const Index& k) {
        const PrimExpr value = padded(Joined(
            {i[0], ChannelInGroup(i[1], k.back(), groups, outputs, x.extent(1))}, window.At(i, k)));
        return Widened(value) *
               Widened(packed(Joined({i[1], k.back()}, Part(k, 0, std::ssize(output)))));
      },
      padded->order);
  return WithLibraryForm(sum, window.FormOf(Primitive::Kind::kConvolution,
                                            Window::Unpadded(x, padded), weights, groups));
}

void AddWindows(OperatorTable& table) {
  table.insert(
      {{"ConvTranspose", ConvTranspose}, {"MaxPool", MaxPool}, {"AveragePool", AveragePool}});
  table["Conv"] = [](const Node& n) -> Tensors { return {WithBias(n, Convolve(n, n[0], n[1]))}; };
}

}  // namespace loopscope::ops
