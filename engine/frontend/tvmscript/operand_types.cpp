#include "frontend/tvmscript/operand_types.h"

#include <algorithm>
#include <map>
#include <sstream>

namespace loopscope::inline frontend::tvmscript {
namespace {

using Certainty = OperandType::Certainty;

// What a rule is asked. A rule throws `std::out_of_range` if something that it needs is missing.
struct Question {
  const OperatorUse& use;
  size_t position;
  const TensorSketch& result = use.results.at(0);

  const TensorSketch& Operand(size_t index) const {
    const std::optional<TensorSketch>& operand = use.operands.at(index);
    if (!operand) throw std::out_of_range("the operand has no type");
    return *operand;
  }
  // One value may stand for all axes.
  int64_t Integer(size_t place, std::string_view keyword, int64_t otherwise,
                  size_t axis = 0) const {
    const std::vector<int64_t> values = use.integers(place, keyword);
    return values.empty() ? otherwise : values[axis % values.size()];
  }
  std::string Text(size_t place, std::string_view keyword, const std::string& otherwise) const {
    const std::string text = use.text(place, keyword);
    return text.empty() ? otherwise : text;
  }
};

size_t AxisOf(int64_t axis, const Shape& shape) {
  const int64_t index = axis < 0 ? axis + std::ssize(shape) : axis;
  if (index < 0 || index >= std::ssize(shape)) throw std::out_of_range("there is no such axis");
  return static_cast<size_t>(index);
}

Certainty FixedIf(bool is_fixed) { return is_fixed ? Certainty::kFixed : Certainty::kAssumed; }

OperandType LikeResult(const Question& q) { return {q.result}; }

OperandType OnlyReshaped(const Question& q) { return {q.result, Certainty::kEquivalent}; }

OperandType LikeResultByAssumption(const Question& q) { return {q.result, Certainty::kAssumed}; }

OperandType BeforePermuting(const Question& q) {
  const std::vector<int64_t> axes = q.use.integers(1, "axes");
  Shape shape(q.result.shape.rbegin(), q.result.shape.rend());
  for (size_t i = 0; i < axes.size(); ++i) shape[AxisOf(axes[i], shape)] = q.result.shape.at(i);
  return {{shape, q.result.dtype}};
}

// The operand must have each extent that no other operand has. It may have the rest or not, and if
// it needs none it is taken to be a bias or a scale: a vector along the last axis.
OperandType Broadcasting(const Question& q) {
  const Shape& whole = q.result.shape;
  const bool is_where = q.use.name == "where";
  TensorSketch type{Shape(whole.size(), 1), q.result.dtype};
  Shape given(whole.size(), 1);
  bool knows_others = true;
  for (size_t i = 0; i < (is_where || q.use.name == "ewise_fma" ? 3 : 2); ++i) {
    const std::optional<TensorSketch>& other = q.use.operands.at(i);
    knows_others = knows_others && (other || i == q.position);
    if (!other || i == q.position) continue;
    if (!is_where) type.dtype = other->dtype;
    for (size_t back = 1; back <= other->shape.size(); ++back) {
      if (other->shape[other->shape.size() - back] != 1) given.at(given.size() - back) = 0;
    }
  }
  if (is_where && q.position == 0) type.dtype = DataType::Bool();
  for (size_t axis = 0; axis < whole.size(); ++axis) {
    if (given[axis] == 1) type.shape[axis] = whole[axis];
  }
  const bool is_fixed = knows_others && type.shape == whole;
  if (!whole.empty() && whole.back() != kSymbolicExtent &&
      std::ranges::all_of(type.shape, [](int64_t extent) { return extent == 1; }))
    type.shape.back() = whole.back();
  if (!is_fixed)
    type.shape.erase(type.shape.begin(),
                     std::ranges::find_if(type.shape, [](int64_t extent) { return extent != 1; }));
  return {type, FixedIf(is_fixed)};
}

// A weight is taken to be shared by all of a batch, unless the other operand lacks that batch.
OperandType Factor(const Question& q) {
  const bool is_right = q.position == 1;
  const TensorSketch& other = q.Operand(is_right ? 0 : 1);
  const Shape& result = q.result.shape;
  const size_t rank = other.shape.size();
  const int64_t depth = other.shape.at(is_right || rank < 2 ? rank - 1 : rank - 2);
  if (result.size() < rank) return {{{depth}, other.dtype}};
  Shape shape = result;
  if (rank == 1) {
    shape.insert(is_right ? shape.end() - 1 : shape.end(), depth);
    return {{shape, other.dtype}};
  }
  shape.at(shape.size() - (is_right ? 2 : 1)) = depth;
  if (result.size() > rank || !std::equal(result.begin(), result.end() - 2, other.shape.begin()))
    return {{shape, other.dtype}, FixedIf(rank == 2)};
  const bool has_batch =
      std::any_of(shape.begin(), shape.end() - 2, [](int64_t n) { return n != 1; });
  return {{{shape.end() - 2, shape.end()}, other.dtype}, FixedIf(!has_batch)};
}

OperandType OfLinear(const Question& q) {
  const Shape& result = q.result.shape;
  const int64_t outputs = result.at(result.size() - 1);
  if (q.position == 2) return {{{outputs}, q.result.dtype}};
  if (q.position == 0) throw std::out_of_range("only a weight or a bias is inferred");
  const TensorSketch& data = q.Operand(0);
  return {{{outputs, data.shape.at(data.shape.size() - 1)}, data.dtype}};
}

// The window along one axis, and whether it is the only one that fits. A stride rounds the output's
// size down, so that several windows may give it. Then the choice follows common networks: padding
// that centres the window, patches that tile the image, or else the widest odd window.
std::pair<int64_t, bool> WindowExtent(int64_t input, int64_t output, int64_t padding,
                                      int64_t stride, int64_t dilation) {
  if (input < 1 || output < 1 || stride < 1 || dilation < 1 || stride > input + padding)
    throw std::out_of_range("the sizes give no window");
  const int64_t slack = input + padding - 1 - (output - 1) * stride;
  if (slack < 0) throw std::out_of_range("no window fits");
  const int64_t widest = slack / dilation + 1;
  const int64_t narrowest =
      (std::max<int64_t>(slack - stride + 1, 0) + dilation - 1) / dilation + 1;
  if (narrowest >= widest) return {widest, true};
  const int64_t usual = padding > 0 || stride == 2 ? padding / dilation + 1 : stride;
  if (usual >= narrowest && usual <= widest) return {usual, false};
  return {widest % 2 == 1 ? widest : widest - 1, false};
}

OperandType OfConvolution(const Question& q) {
  if (q.position != 1) throw std::out_of_range("only the weight is inferred");
  const bool is_transposed = q.use.name.ends_with("_transpose");
  const size_t shift = is_transposed ? 1 : 0;
  const TensorSketch& data = q.Operand(0);
  const std::string spatial = std::string("DHW").substr(5 - data.shape.size());
  const std::string data_layout = q.Text(6 + shift, "data_layout", "NC" + spatial);
  const std::string out_layout = q.Text(8 + shift, "out_layout", data_layout);
  const int64_t groups = std::max<int64_t>(q.Integer(5 + shift, "groups", 1), 1);
  const int64_t inputs = data.shape.at(data_layout.find('C'));
  const int64_t outputs = q.result.shape.at(out_layout.find('C'));
  std::map<char, int64_t> extents{{'I', is_transposed ? inputs : inputs / groups},
                                  {'O', is_transposed ? outputs / groups : outputs}};
  bool is_fixed = true;
  for (size_t axis = 0; axis < spatial.size(); ++axis) {
    int64_t input = data.shape.at(data_layout.find(spatial[axis]));
    int64_t output = q.result.shape.at(out_layout.find(spatial[axis]));
    const int64_t padding =
        q.Integer(3, "padding", 0, axis) + q.Integer(3, "padding", 0, axis + spatial.size());
    int64_t stride = q.Integer(2, "strides", 1, axis);
    if (is_transposed && input > 0 && output > 0) {
      // It undoes a convolution with no stride, whose output is this input with gaps put in.
      const int64_t spread = (input - 1) * std::exchange(stride, 1) + 1;
      input = output - q.Integer(4, "output_padding", 0, axis);
      output = spread;
    }
    const auto [extent, is_only] =
        WindowExtent(input, output, padding, stride, q.Integer(4 + shift, "dilation", 1, axis));
    extents[spatial[axis]] = extent;
    is_fixed = is_fixed && is_only;
  }
  Shape shape;
  for (const char axis :
       q.Text(7 + shift, "kernel_layout", (is_transposed ? "IO" : "OI") + spatial))
    shape.push_back(extents.at(axis));
  return {{shape, data.dtype}, FixedIf(is_fixed)};
}

// For the scales and offsets of a normalisation, whose axes are the attribute at `place`.
auto OverAxesAt(size_t place, const char* keyword, int64_t otherwise) {
  return [=](const Question& q) -> OperandType {
    if (q.position == 0) return {q.result};
    std::vector<int64_t> axes = q.use.integers(place, keyword);
    if (axes.empty()) axes = {otherwise};
    Shape shape;
    for (const int64_t axis : axes) shape.push_back(q.result.shape[AxisOf(axis, q.result.shape)]);
    return {{shape, q.result.dtype}};
  };
}

OperandType PartOfConcatenation(const Question& q) {
  TensorSketch type = q.result;
  const size_t axis = AxisOf(q.Integer(1, "axis", 0), type.shape);
  for (size_t i = 0; i < q.use.operands.size(); ++i) {
    const int64_t extent = i == q.position ? 0 : q.Operand(i).shape.at(axis);
    if (extent == kSymbolicExtent) throw std::out_of_range("a part has a symbolic size");
    type.shape[axis] -= extent;
  }
  return {type};
}

OperandType PartOfStack(const Question& q) {
  TensorSketch type = q.result;
  type.shape.erase(type.shape.begin() + AxisOf(q.Integer(1, "axis", 0), type.shape));
  return {type};
}

OperandType BeforeSplitting(const Question& q) {
  TensorSketch type = q.result;
  const size_t axis = AxisOf(q.Integer(2, "axis", 0), type.shape);
  for (const TensorSketch& part : std::span(q.use.results).subspan(1))
    type.shape[axis] += part.shape.at(axis);
  return {type};
}

OperandType IndicesOfTake(const Question& q) {
  const Shape& result = q.result.shape;
  const Shape& data = q.Operand(0).shape;
  if (q.position != 1 || data.size() > result.size() + 1)
    throw std::out_of_range("it does not fit");
  const size_t axis = AxisOf(q.Integer(2, "axis", 0), data);
  return {{{result.begin() + axis, result.end() - (data.size() - axis - 1)}, DataType::Int(64)},
          Certainty::kEquivalent};
}

using OperandRule = std::function<OperandType(const Question&)>;

std::map<std::string, OperandRule> OperandRules() {
  std::map<std::string, OperandRule> rules;
  const auto add = [&](const char* names, const OperandRule& rule) {
    std::istringstream words(names);
    for (std::string name; words >> name;) rules.emplace(name, rule);
  };
  add("abs acos acosh asin asinh atan atanh bitwise_not ceil clip cos cosh cumsum erf exp flip "
      "floor log logical_not negative round rsqrt sigmoid sign sin sinh sqrt square tan tanh tril "
      "triu trunc nn.dropout nn.gelu nn.gelu_tanh nn.leakyrelu nn.log_softmax nn.relu nn.relu6 "
      "nn.selu nn.silu nn.softmax",
      LikeResult);
  add("reshape flatten squeeze expand_dims zeros_like ones_like", OnlyReshaped);
  add("astype wrap_param broadcast_to", LikeResultByAssumption);
  add("add subtract multiply divide floor_divide mod floor_mod power maximum minimum equal "
      "not_equal less less_equal greater greater_equal logical_and logical_or logical_xor "
      "bitwise_and bitwise_or bitwise_xor left_shift right_shift where ewise_fma",
      Broadcasting);
  add("nn.conv1d nn.conv2d nn.conv3d nn.conv1d_transpose nn.conv2d_transpose nn.conv3d_transpose",
      OfConvolution);
  add("permute_dims", BeforePermuting);
  add("matmul", Factor);
  add("linear", OfLinear);
  add("nn.layer_norm", OverAxesAt(3, "axes", -1));
  add("nn.rms_norm", OverAxesAt(2, "axes", -1));
  add("nn.group_norm", OverAxesAt(4, "channel_axis", 1));
  add("nn.batch_norm", OverAxesAt(5, "axis", 1));
  add("nn.prelu", OverAxesAt(2, "axis", 1));
  add("concat", PartOfConcatenation);
  add("stack", PartOfStack);
  add("split", BeforeSplitting);
  add("take", IndicesOfTake);
  return rules;
}

}  // namespace

std::optional<OperandType> InferOperand(const OperatorUse& use, size_t position) try {
  static const std::map<std::string, OperandRule> kRules = OperandRules();
  OperandType operand = kRules.at(use.name)({use, position});
  if (std::ranges::any_of(operand.type.shape, [](int64_t extent) { return extent < 0; }))
    return std::nullopt;
  return operand;
} catch (const std::out_of_range&) {
  return std::nullopt;
}

}  // namespace loopscope::inline frontend::tvmscript
