#include "ir/primitive.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace loopscope::inline ir {
namespace {

int64_t ElementCount(const Shape& shape) {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies());
}

std::string LayoutText(const Layout& layout, DataType dtype) {
  std::string text =
      fmt::format("{}[{}] in the order {}", dtype == DataType::Float(32) ? "" : ToString(dtype),
                  fmt::join(layout.shape, ", "), fmt::join(layout.order, ", "));
  for (const Layout::Block& block : layout.blocks)
    text += fmt::format(", {} of axis {}", block.size, block.axis);
  return text;
}

std::string StepText(const Primitive::Step& step) {
  static constexpr std::array kForms{"add",
                                     "subtract",
                                     "multiply by",
                                     "divide by",
                                     "add what the result held",
                                     "multiply by {} and add {}",
                                     "clip from {} to {}",
                                     "leaky ReLU, with the slope {}",
                                     "sigmoid",
                                     "tanh",
                                     "GELU",
                                     "GELU by tanh",
                                     "hard swish"};
  return fmt::format(fmt::runtime(kForms.at(static_cast<size_t>(step.kind))), step.a, step.b);
}

}  // namespace

Layout Layout::RowMajor(Shape shape) {
  std::vector<int64_t> order(shape.size());
  std::iota(order.begin(), order.end(), 0);
  return {std::move(shape), std::move(order)};
}

Layout Layout::ChannelsLast(Shape shape) {
  Layout layout = RowMajor(std::move(shape));
  std::rotate(layout.order.begin() + 1, layout.order.begin() + 2, layout.order.end());
  return layout;
}

Shape Layout::OuterShape() const {
  Shape outer = shape;
  for (const Block& block : blocks)
    outer[block.axis] = (outer[block.axis] + block.size - 1) / block.size;
  return outer;
}

Shape Layout::Strides() const {
  const Shape outer = OuterShape();
  Shape strides(shape.size());
  int64_t stride = 1;
  for (const Block& block : blocks) stride *= block.size;
  for (size_t i = order.size(); i-- > 0; stride *= outer[order[i]]) strides[order[i]] = stride;
  return strides;
}

Shape Layout::StoredShape() const {
  const Shape outer = OuterShape();
  Shape stored;
  for (const int64_t axis : order) stored.push_back(outer[axis]);
  for (const Block& block : blocks) stored.push_back(block.size);
  return stored;
}

bool Layout::HasSameBytes(const Layout& other) const {
  if (shape != other.shape || blocks != other.blocks) return false;
  const auto long_axes = [outer = OuterShape()](std::vector<int64_t> axes) {
    std::erase_if(axes, [&](int64_t axis) { return outer[axis] == 1; });
    return axes;
  };
  return long_axes(order) == long_axes(other.order);
}

bool Primitive::starts_with_bias() const {
  if (!has_weights() || epilogue.empty() || epilogue[0].kind != Step::Kind::kAdd) return false;
  const size_t axis = kind == Kind::kMatMul ? result.shape.size() - 1 : 1;
  return operands[2].shape[axis] == result.shape[axis] &&
         ElementCount(operands[2].shape) == result.shape[axis];
}

int64_t Primitive::Groups() const {
  return has_weights() && operands[1].shape.size() > result.shape.size() ? operands[1].shape[0] : 1;
}

Shape Primitive::PadsAtEnd() const {
  const bool is_transposed = kind == Kind::kTransposedConvolution;
  const Shape& wide = (is_transposed ? result : operands[0]).shape;
  const Shape& narrow = (is_transposed ? operands[0] : result).shape;
  Shape ends;
  for (size_t axis = 0; axis < window.size(); ++axis) {
    const int64_t reach =
        (narrow[axis + 2] - 1) * strides[axis] + (window[axis] - 1) * dilations[axis] + 1;
    const int64_t end = reach - wide[axis + 2] - pads[axis];
    ends.push_back(is_transposed ? end : std::max<int64_t>(end, 0));
  }
  return ends;
}

Primitive Primitive::Unfolding() const {
  Shape rows = result.shape;
  rows[1] = operands[0].shape[1] * ElementCount(window);
  return {.kind = Kind::kUnfold,
          .operands = {operands[0]},
          .result = Layout::ChannelsLast(rows),
          .window = window,
          .strides = strides,
          .dilations = dilations,
          .pads = pads,
          .operand_types = {TypeOf(0)},
          .result_type = TypeOf(0)};
}

double Primitive::Flops() const {
  if (kind >= Kind::kPermute) return 0;
  const Shape& x = operands[0].shape;
  int64_t each = ElementCount(window);
  if (has_weights()) each *= 2 * (kind == Kind::kMatMul ? x.back() : x[1] / Groups());
  if (kind == Kind::kTransposedConvolution) each /= ElementCount(strides);
  return static_cast<double>(ElementCount(result.shape)) *
         static_cast<double>(each + std::ssize(epilogue));
}

Primitive Permutation(Layout from, Layout to, DataType dtype) {
  return {.kind = Primitive::Kind::kPermute,
          .operands = {std::move(from)},
          .result = std::move(to),
          .operand_types = {dtype},
          .result_type = dtype};
}

std::string ToString(const Primitive& primitive) {
  static constexpr std::array kNames{"matrix product", "convolution", "transposed convolution",
                                     "max pooling",    "sum pooling", "permutation",
                                     "unfolding"};
  auto next_operand = [&primitive, index = size_t{0}]() mutable {
    const size_t operand = index++;
    return LayoutText(primitive.operands[operand], primitive.TypeOf(operand));
  };
  std::string text = fmt::format("{} of {}{}\n", kNames.at(static_cast<size_t>(primitive.kind)),
                                 next_operand(), primitive.is_unfolded ? ", unfolded" : "");
  if (primitive.has_weights())
    text += fmt::format("by {}weights {}\n", primitive.has_constant_weights ? "constant " : "",
                        next_operand());
  if (!primitive.window.empty())
    text += fmt::format("window {}, strides {}, dilations {}, pads {}\n",
                        fmt::join(primitive.window, "x"), fmt::join(primitive.strides, "x"),
                        fmt::join(primitive.dilations, "x"), fmt::join(primitive.pads, "x"));
  for (const Primitive::Step& step : primitive.epilogue)
    text +=
        fmt::format("then {}{}\n", StepText(step), step.has_operand() ? " " + next_operand() : "");
  return text + "into " + LayoutText(primitive.result, primitive.result_type);
}

}  // namespace loopscope::inline ir
