// The layers of networks: windows, normalisations, attention and quantisation.

#include "frontend/tvmscript/operators/call.h"
#include "ops/library/common.h"

namespace loopscope::inline frontend::tvmscript {
namespace {

using Words = std::vector<std::string>;

// "NCHW" or "OIHW" and their like, as the library has them.
std::string UsualLayout(const char* first, size_t spatial) {
  return first + std::string("DHW").substr(3 - spatial);
}

Tensor Relaid(const Tensor& x, const std::string& from, const std::string& to) {
  if (!std::ranges::is_permutation(from, to))
    throw InputError("the layout {} cannot be turned into {}", from, to);
  if (from == to) return x;
  ops::Axes axes;
  for (const char axis : to) axes.push_back(static_cast<int64_t>(from.find(axis)));
  return ops::Transposed(x, axes);
}

// The data of a window's operator with its channels first, and the way back.
struct Image {
  Image(OperatorCall& c, size_t spatial, size_t position, const char* keyword, size_t out_position)
      : usual(UsualLayout("NC", spatial)) {
    const std::string layout = c.Text(position, keyword, usual);
    out_layout = c.Text(out_position, "out_layout", layout);
    x = Relaid(c.First(), layout, usual);
  }

  Tensors Back(const Tensor& y) const { return {Relaid(y, usual, out_layout)}; }

  std::string usual;
  std::string out_layout;
  Tensor x;
};

Attributes WindowAttributes(OperatorCall& c, size_t spatial, size_t dilation_position) {
  const Integers pads = c.PerAxis(3, "padding", spatial, 0);
  return {{"strides", c.PerAxis(2, "strides", spatial, 1)},
          {"pads", pads.size() == spatial ? ops::Joined(pads, pads) : pads},
          {"dilations", c.PerAxis(dilation_position, "dilation", spatial, 1)}};
}

Tensors Convolution(OperatorCall& c, size_t spatial, bool is_transposed) {
  const size_t shift = is_transposed ? 1 : 0;
  const Image image(c, spatial, 6 + shift, "data_layout", 8 + shift);
  const std::string usual = UsualLayout(is_transposed ? "IO" : "OI", spatial);
  const Tensor weights =
      Relaid(c.Input(1, "weight"), c.Text(7 + shift, "kernel_layout", usual), usual);
  Attributes attributes = WindowAttributes(c, spatial, 4 + shift);
  attributes["group"] = Integers{c.Int(5 + shift, "groups", 1)};
  if (is_transposed) attributes["output_padding"] = c.PerAxis(4, "output_padding", spatial, 0);
  const DataType dtype = c.Type(9 + shift, "out_dtype", image.x.dtype());
  return image.Back(Apply(is_transposed ? "ConvTranspose" : "Conv",
                          {ops::Converted(image.x, dtype), ops::Converted(weights, dtype)},
                          attributes));
}

Tensors Pool(OperatorCall& c, size_t spatial, const char* name) {
  const Image image(c, spatial, 7, "layout", 8);
  Attributes attributes = WindowAttributes(c, spatial, 4);
  attributes["kernel_shape"] = c.PerAxis(1, "pool_size", spatial, 1);
  attributes["ceil_mode"] = Integers{c.Int(5, "ceil_mode", 0)};
  attributes["count_include_pad"] = Integers{c.Int(6, "count_include_pad", 0)};
  return image.Back(Apply(name, {image.x}, attributes));
}

Tensors AdaptivePool(OperatorCall& c, size_t spatial) {
  const Image image(c, spatial, 2, "layout", 3);
  if (c.Find(1, "output_size") == nullptr) return image.Back(image.x);
  Integers window = c.PerAxis(1, "output_size", spatial, 1);
  for (int64_t axis = 0; axis < std::ssize(window); ++axis) {
    const int64_t extent = image.x.extent(axis + 2);
    if (window[axis] < 1 || extent % window[axis] != 0)
      throw InputError("it is supported only where the output's size divides the input's");
    window[axis] = extent / window[axis];
  }
  return image.Back(
      Apply("AveragePool", {image.x}, {{"kernel_shape", window}, {"strides", window}}));
}

Tensors Resize2d(OperatorCall& c) {
  const Image image(c, 2, 3, "layout", SIZE_MAX);
  const std::string method = c.Text(4, "method", "linear");
  const std::string transform = c.Text(5, "coordinate_transformation_mode", "half_pixel");
  const std::string rounding =
      c.Text(6, "rounding_method", transform == "align_corners" ? "round" : "floor");
  const bool is_default = c.Find(6, "rounding_method") == nullptr;
  if (transform == "tf_crop_and_resize") throw InputError("cropping is not supported");
  c.Find(2, "roi");
  c.Find(9, "extrapolation_value");
  const Integers size = c.PerAxis(1, "size", 2, 1);
  const Tensor y = Apply(
      "Resize", {image.x, {}, {}, ops::KnownIntegers(size, {std::ssize(size)})},
      {{"axes", Integers{2, 3}},
       {"mode", Words{method == "nearest_neighbor" ? "nearest" : method}},
       {"coordinate_transformation_mode", Words{transform}},
       {"nearest_mode", Words{is_default || rounding == "round" ? "round_half_even" : rounding}},
       {"cubic_coeff_a", Reals{c.Real(7, "cubic_alpha", -0.75)}},
       {"exclude_outside", Integers{c.Int(8, "cubic_exclude", 0)}}});
  return image.Back(ops::Converted(y, c.Type(10, "out_dtype", y.dtype())));
}

// A tensor over `axes` of `x`, in a shape that broadcasts to it.
Tensor OverAxes(const Tensor& weights, const Tensor& x, const ops::Axes& axes) {
  Shape shape(x.rank(), 1);
  if (!std::ranges::is_sorted(axes, {}, [&](int64_t axis) { return x.Axis(axis); }))
    throw InputError("its axes must be in order");
  for (const int64_t axis : axes) shape[x.Axis(axis)] = x.extent(axis);
  return ops::Reshaped(weights, shape);
}

Tensors Affine(OperatorCall& c, const Tensor& normal, const ops::Axes& axes,
               size_t flags_position) {
  if (c.Int(flags_position, "center", 1) == 0 || c.Int(flags_position + 1, "scale", 1) == 0)
    throw InputError("it is supported only with center and scale");
  return {ops::RoundedOnce(c.First().dtype(),
                           {normal, OverAxes(c.Input(1, "gamma"), normal, axes),
                            OverAxes(c.Input(2, "beta"), normal, axes)},
                           [](const ops::Index& v) { return v[0] * v[1] + v[2]; })};
}

Tensors LayerNorm(OperatorCall& c) {
  const Tensor x = c.First();
  const ops::Axes axes = ops::NormalAxes(c.Ints(3, "axes"), x.rank());
  return Affine(c, ops::Normalised(x, axes, c.Real(4, "epsilon", 1e-5)), c.Ints(3, "axes"), 5);
}

Tensors GroupNorm(OperatorCall& c) {
  const Tensor x = c.First();
  const int64_t groups = std::max<int64_t>(c.Int(3, "num_groups"), 1);
  const int64_t channel = x.Axis(c.Int(4, "channel_axis"));
  Shape grouped = ops::Replaced(x.shape(), channel, x.extent(channel) / groups);
  grouped.insert(grouped.begin() + channel, groups);
  ops::Axes axes{channel + 1};
  for (const int64_t axis : c.Ints(5, "axes"))
    axes.push_back(x.Axis(axis) + (x.Axis(axis) >= channel ? 1 : 0));
  const Tensor normal = ops::Normalised(
      ops::Reshaped(x, grouped), ops::NormalAxes(axes, x.rank() + 1), c.Real(6, "epsilon", 1e-5));
  return Affine(c, ops::Reshaped(normal, x.shape()), {channel}, 7);
}

Tensors RmsNorm(OperatorCall& c) {
  const Tensor x = c.First();
  const ops::Axes axes = ops::NormalAxes(c.Ints(2, "axes", Integers{-1}), x.rank());
  const Tensor wide = ops::Widened(x);
  const Tensor mean = Apply("ReduceMean", {Apply("Mul", {wide, wide})}, {{"axes", axes}});
  const Tensor root =
      Apply("Sqrt", {Apply("Add", {mean, Scalar(c.Real(3, "epsilon", 1e-5), mean.dtype())})});
  return {ops::Elementwise({wide, root, OverAxes(c.Input(1, "weight"), x, c.Ints(2, "axes", axes))},
                           [&](const ops::Index& v) {
                             return Cast(x.dtype(), Binary(BinaryOp::kDiv, v[0], v[1]) * v[2]);
                           })};
}

Tensors BatchNorm(OperatorCall& c) {
  const Tensor x = c.First();
  ops::Axes swap = ops::PlainOrder(x.rank());
  std::swap(swap[x.Axis(1)], swap[x.Axis(c.Int(5, "axis"))]);
  const auto swapped = [&](const Tensor& one) {
    return std::ranges::is_sorted(swap) ? one : ops::Transposed(one, swap);
  };
  Tensors inputs{swapped(x), c.Input(1, "gamma"), c.Input(2, "beta"), c.Input(3, "moving_mean"),
                 c.Input(4, "moving_var")};
  if (c.Int(7, "center", 1) == 0) inputs[2] = Scalar(0, x.dtype());
  if (c.Int(8, "scale", 1) == 0) inputs[1] = Scalar(1, x.dtype());
  Tensors results = ApplyAll("BatchNormalization", inputs,
                             {{"epsilon", Reals{c.Real(6, "epsilon", 1e-5)}},
                              {"momentum", Reals{1 - c.Real(9, "momentum", 0.1)}},
                              {"training_mode", Integers{c.Int(10, "training", 1)}}});
  if (results.size() == 1) results.insert(results.end(), {inputs[3], inputs[4]});
  return ops::Replaced(results, 0, swapped(results[0]));
}

// On [batch, sequence, heads, features].
Tensors Attention(OperatorCall& c) {
  const ops::Axes by_head{0, 2, 1, 3};
  const Tensor query = ops::Transposed(c.Input(0, "query"), by_head);
  const double scale = c.Real(4, "scale", 1 / std::sqrt(query.extent(3)));
  Tensor scores = ops::WideMatMul(query, ops::Transposed(c.Input(1, "key"), {0, 2, 3, 1}));
  scores = Apply("Mul", {scores, Scalar(scale, scores.dtype())});
  if (c.Find(3, "bias") != nullptr)
    scores = Apply("Add", {scores, ops::Widened(c.Input(3, "bias"))});
  if (c.Find(6, "window_size") != nullptr) throw InputError("a window_size is not supported");
  if (const std::string mask = c.Text(5, "causal_mask", ""); !mask.empty()) {
    if (mask != "TopLeft" && mask != "BottomRight")
      throw InputError("its causal_mask '{}' is not supported", mask);
    const int64_t offset = mask == "TopLeft" ? 0 : std::abs(scores.extent(3) - scores.extent(2));
    scores = ops::Map(scores.shape(), [&](const ops::Index& i) {
      return ops::Choose(ops::AtLeast(i[2] + IntImm(offset), i[3]), scores(i), -HUGE_VAL);
    });
  }
  const Tensor values = ops::Widened(ops::Transposed(c.Input(2, "value"), by_head));
  const Tensor mixed = ops::MatMul(Apply("Softmax", {scores}), values);
  return {ops::Transposed(ops::Converted(mixed, query.dtype()), by_head)};
}

Tensors PadAny(OperatorCall& c) {
  const Tensor x = c.First();
  const Integers widths = c.Ints(1, "pad_width");
  Integers pads;
  for (const size_t first : {0, 1}) {
    for (size_t i = first; i < widths.size(); i += 2) pads.push_back(widths[i]);
  }
  const std::string mode = c.Text(2, "pad_mode", "constant");
  const Tensor fill = c.Find(3, "pad_value") != nullptr ? c.InputOrNumber(3, "pad_value", x.dtype())
                                                        : Scalar(0, x.dtype());
  return ApplyAll(
      "Pad", {x, {}, ops::Converted(fill, x.dtype())},
      {{"pads", pads},
       {"mode", Words{mode == "replicate" ? "edge" : (mode == "circular" ? "wrap" : mode)}}});
}

Tensors Quantise(OperatorCall& c, bool is_back) {
  const Tensor x = c.First();
  const Tensor scale = c.Input(1, "scale");
  const Tensor zero = c.Input(2, "zero_point");
  const int64_t axis = c.Int(3, "axis", -1);
  const DataType dtype = c.Type(4, "out_dtype", is_back ? DataType::Float(32) : DataType::Int(8));
  if (dtype.is_float() != is_back)
    throw InputError("its out_dtype {} is not supported", ToString(dtype));
  return {ops::Map(x.shape(), [&](const ops::Index& i) {
    const auto along = [&](const Tensor& one) {
      return Cast(DataType::Float(32), ops::AlongAxis(one, i, axis, x.shape()));
    };
    const PrimExpr value = Cast(DataType::Float(32), x(i));
    if (is_back) return Cast(dtype, (value - along(zero)) * along(scale));
    const PrimExpr rounded =
        ops::Apply(Intrinsic::kRoundTiesEven, Binary(BinaryOp::kDiv, value, along(scale))) +
        along(zero);
    return Cast(dtype, ops::Clamp(rounded, Cast(value->dtype, IntLimit(dtype, false)),
                                  Cast(value->dtype, IntLimit(dtype, true))));
  })};
}

}  // namespace

void AddLayers(GraphOperators& table) {
  using C = OperatorCall&;
  for (const size_t spatial : {1, 2, 3}) {
    const auto add = [&](const char* form, const std::function<Tensors(C)>& apply) {
      table[fmt::format(fmt::runtime(form), spatial)] = {apply};
    };
    add("nn.conv{}d", [=](C c) { return Convolution(c, spatial, false); });
    add("nn.conv{}d_transpose", [=](C c) { return Convolution(c, spatial, true); });
    add("nn.max_pool{}d", [=](C c) { return Pool(c, spatial, "MaxPool"); });
    add("nn.avg_pool{}d", [=](C c) { return Pool(c, spatial, "AveragePool"); });
    add("nn.adaptive_avg_pool{}d", [=](C c) { return AdaptivePool(c, spatial); });
  }
  table.insert({{"image.resize2d", {Resize2d}},
                {"nn.layer_norm", {LayerNorm}},
                {"nn.group_norm", {GroupNorm}},
                {"nn.rms_norm", {RmsNorm}},
                {"nn.batch_norm", {BatchNorm, true}},
                {"nn.attention", {Attention}},
                {"nn.attention_bias", {Attention}},
                {"nn.pad", {PadAny}}});
  table["nn.softmax"] = {[](C c) {
    return ApplyAll("Softmax", {c.First()}, {{"axis", Integers{c.Int(1, "axis", -1)}}});
  }};
  table["nn.log_softmax"] = {[](C c) {
    return ApplyAll("LogSoftmax", {c.First()}, {{"axis", Integers{c.Int(1, "axis", -1)}}});
  }};
  table["nn.prelu"] = {[](C c) {
    const Tensor x = c.First();
    const Tensor slope = c.Input(1, "alpha");
    const int64_t axis = c.Int(2, "axis", 1);
    return ApplyAll("PRelu",
                    {x, slope.size() == 1 ? ops::Reshaped(slope, {}) : OverAxes(slope, x, {axis})});
  }};
  table["nn.nll_loss"] = {[](C c) {
    return ApplyAll("NegativeLogLikelihoodLoss",
                    {c.Input(0, "predictions"), c.Input(1, "targets"),
                     c.Find(2, "weights") != nullptr ? c.Input(2, "weights") : Tensor()},
                    {{"reduction", Words{c.Text(3, "reduction", "mean")}},
                     {"ignore_index", Integers{c.Int(4, "ignore_index", -100)}}});
  }};
  table["nn.dropout"] = {[](C c) {
                           const Tensor x = c.First();
                           c.Find(1, "rate");
                           return Tensors{x, ops::Map(x.shape(), [&](const ops::Index&) {
                                            return Cast(x.dtype(), IntImm(1));
                                          })};
                         },
                         true};
  table["quantize"] = {[](C c) { return Quantise(c, false); }};
  table["dequantize"] = {[](C c) { return Quantise(c, true); }};
}

}  // namespace loopscope::inline frontend::tvmscript
