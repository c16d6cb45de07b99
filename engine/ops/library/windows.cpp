// Convolution and pooling, in any number of dimensions. They keep their channels last in memory, so
// that vectors run along those.

#include "ops/library/quantised.h"
#include "ops/library/window.h"

namespace loopscope::ops {
namespace {

Tensor WithBias(const Node& node, const Tensor& y) {
  return Map(y.shape(), [&](const Index& i) {
    return Cast(node[0].dtype(), node.Has(2) ? y(i) + AlongAxis(node[2], i, 1, y.shape()) : y(i));
  });
}

Tensor Convolve(const Node& node, const Tensor& input, const Tensor& filters) {
  Window window = ConvolutionWindow(node, input, filters);
  const Tensor x = Widened(input);
  const Tensor weights = RowMajor(Widened(filters));
  const int64_t groups = node.Int("group", 1);
  const int64_t outputs = weights.extent(0);
  const Shape output = window.Slide();
  const Tensor padded = window.Padded(x, output, Known(Zeros({}, x.dtype())));
  const PackedWeights packed(weights, 0, Joined(Part(PlainOrder(x.rank()), 2), {1}));
  const Tensor sum = Reduce(
      Reducer::kSum, Joined({x.extent(0), outputs}, output),
      Joined(window.kernel, {weights.extent(1)}),
      [&](const Index& i, const Index& k) {
        const PrimExpr value = padded(Joined(
            {i[0], ChannelInGroup(i[1], k.back(), groups, outputs, x.extent(1))}, window.At(i, k)));
        return value * packed(Joined({i[1], k.back()}, Part(k, 0, std::ssize(output))));
      },
      padded->order);
  sum->terms = static_cast<double>(Product(sum->reduced_shape));
  return WithLibraryForm(sum, window.FormOf(Primitive::Kind::kConvolution,
                                            Window::Unpadded(x, padded), weights, groups));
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
  sum->terms = static_cast<double>(node[0].size()) *
               static_cast<double>(Product(Part(weights.shape(), 1))) /
               static_cast<double>(std::max<int64_t>(sum.size(), 1));
  return {WithBias(node, WithLibraryForm(sum, window.FormOf(Primitive::Kind::kTransposedConvolution,
                                                            x, weights, groups)))};
}

struct Pooling : Window {
  explicit Pooling(const Node& node)
      : Window(node, node[0], node.Ints("kernel_shape")),
        output(Slide(node.Int("ceil_mode", 0) != 0, true)),
        shape(Joined(Part(node[0].shape(), 0, 2), output)) {}

  Tensor Pool(Reducer reducer, const Tensor& x) const {
    const Tensor padded =
        Padded(x, output, Map({}, [&](const Index&) { return Identity(reducer, x.dtype()); }));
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
  if (node.output_count == 1 && KeepsOrderOfIntegers(x))
    return {OnIntegers(x, [&](const Tensor& values) { return MaxPool(node.On({values}))[0]; })};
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
  const bool may_overhang = node.Int("ceil_mode", 0) != 0 && node.Int("counts_overhang", 0) == 0;
  if (!may_overhang && (counts_pads != 0 || std::ranges::max(pooling.pads) == 0))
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

Window ConvolutionWindow(const Node& node, const Tensor& x, const Tensor& weights) {
  Window window(node, x, Part(weights.shape(), 2));
  const int64_t groups = node.Int("group", 1);
  if (groups < 1 || weights.extent(0) % groups != 0 || x.extent(1) % groups != 0 ||
      weights.extent(1) != x.extent(1) / groups || x.dtype().bits() != weights.dtype().bits() ||
      node.Ints("kernel_shape", window.kernel) != window.kernel)
    throw InputError("weights of {} do not fit {} in {} group(s)",
                     TensorTypeText(weights.dtype(), weights.shape()),
                     TensorTypeText(x.dtype(), x.shape()), groups);
  return window;
}

void AddWindows(OperatorTable& table) {
  table.insert(
      {{"ConvTranspose", ConvTranspose}, {"MaxPool", MaxPool}, {"AveragePool", AveragePool}});
  table["Conv"] = [](const Node& n) -> Tensors {
    const Tensor in_integers = QuantisedConvolution(n);
    return {in_integers ? in_integers : WithBias(n, Convolve(n, n[0], n[1]))};
  };
}

}  // namespace loopscope::ops
