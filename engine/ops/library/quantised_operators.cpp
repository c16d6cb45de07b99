// Operators that take quantised tensors, each as three inputs: values, scale and zero point.

#include "ops/library/quantised.h"

namespace loopscope::ops {
namespace {

Quantised InputAt(const Node& node, size_t first, int64_t axis = 0) {
  return {node[first], node[first + 1], node.Optional(first + 2), axis};
}

// By the scale and the zero point at `first`. If the latter is left out, it is 0 of the input's
// type.
Tensor ResultAt(const Node& node, size_t first, const Tensor& x, size_t input = 0) {
  return Quantise(
      x, {.scale = node[first],
          .zero = node.Has(first + 1) ? node[first + 1] : Known(Zeros({}, node[input].dtype()))});
}

// Each scale is one number, or is broadcast to the product.
Tensor ScaledProduct(const Quantised& a, const Quantised& b, const Tensor& bias = {},
                     double alpha = 1) {
  const auto lined_up = [](const Tensor& scale, bool is_by_row) {
    if (scale.size() == 1) return Reshaped(scale, {});
    return is_by_row && scale.rank() == 1 ? Reshaped(scale, {scale.size(), 1}) : scale;
  };
  const Tensor scale =
      Elementwise({lined_up(a.scale, true), lined_up(b.scale, false)},
                  [&](const Index& v) { return Widened(v[0]) * Widened(v[1]) * alpha; });
  const Tensor sums = IntegerMatMul(a.values, a.zero, b.values, b.zero, bias);
  if (scale.rank() <= 1) return Dequantise({sums, scale, {}, -1});
  return Elementwise({sums, scale}, [](const Index& v) { return Cast(v[1]->dtype, v[0]) * v[1]; });
}

Tensor WithFloatBias(const Tensor& product, const Tensor& bias, DataType dtype) {
  return Converted(bias ? Invoke("Add", {product, Widened(bias)}) : product, dtype);
}

Tensors QLinearConv(const Node& node) {
  const Tensor sums =
      IntegerConvolution(node, node[0], node[2], node[3], node[5], node.Optional(8));
  const Tensor scale = Elementwise({Reshaped(node[1], {}), node[4]},
                                   [](const Index& v) { return Widened(v[0]) * Widened(v[1]); });
  return {ResultAt(node, 6, Dequantise({sums, scale, {}, 1}))};
}

Tensors QGemm(const Node& node) {
  const auto operand = [&](size_t first, const char* name) {
    Quantised integers = InputAt(node, first);
    if (node.Int(name, 0) != 0) integers.values = Transposed(integers.values, {1, 0});
    return integers;
  };
  const Tensor product = ScaledProduct(operand(0, "transA"), operand(3, "transB"), node.Optional(6),
                                       node.Float("alpha", 1));
  return {node.Has(7) ? ResultAt(node, 7, product) : product};
}

// A float operator between a dequantisation of each input and a quantisation.
Operator Around(const Operator& op, size_t inputs) {
  return [=](const Node& node) -> Tensors {
    const int64_t last = node[0].rank() - 1;
    const bool is_channels_last = node.Int("channels_last", 0) != 0;
    Tensors floats;
    for (size_t i = 0; i < inputs; ++i) floats.push_back(Dequantise(InputAt(node, 3 * i)));
    if (is_channels_last)
      floats[0] = Transposed(floats[0], Joined({0, last}, Part(PlainOrder(last), 1)));
    Node inner = node.On(floats);
    inner.opset = node.Int("opset", 13);
    if (!node.Has("axis") && node.Has("opset")) inner.attributes["axis"] = Integers{-1};
    // Its mean counts even the part of a window that hangs over the padding.
    if (node.Int("count_include_pad", 0) != 0) inner.attributes["counts_overhang"] = Integers{1};
    Tensor result = op(inner).at(0);
    if (is_channels_last) result = Transposed(result, Layout::ChannelsLast(result.shape()).order);
    return {ResultAt(node, 3 * inputs, result)};
  };
}

Tensors QLinearConcat(const Node& node) {
  Tensors parts;
  for (size_t first = 2; first < node.inputs.size(); first += 3)
    parts.push_back(ResultAt(node, 0, Dequantise(InputAt(node, first)), first));
  if (parts.empty()) throw InputError("it has nothing to join");
  return {Concatenated(parts, node.Int("axis"))};
}

// Its five tables, then their scales, then their zero points.
Tensors QEmbedLayerNormalization(const Node& node) {
  Tensors inputs = Part(node.inputs, 0, 8);
  for (size_t table = 2; table < 7; ++table) {
    if (node.Has(table))
      inputs[table] = Dequantise({node[table], node[table + 6], node.Optional(table + 11)});
  }
  return Operators().at("com.microsoft.EmbedLayerNormalization")(node.On(inputs));
}

Tensors QAttention(const Node& node) {
  return Operators().at("com.microsoft.Attention")(
      node.On({Dequantise({node[0], node[3], node.Optional(6)}),
               Dequantise({node[1], node[4], node.Optional(7), 1}), node[2], node.Optional(5),
               node.Optional(8)}));
}

}  // namespace

void AddQuantisedOperators(OperatorTable& table) {
  table["MatMulInteger"] = [](const Node& n) -> Tensors {
    return {IntegerMatMul(n[0], n.Optional(2), n[1], n.Optional(3))};
  };
  table["ConvInteger"] = [](const Node& n) -> Tensors {
    return {IntegerConvolution(n, n[0], n.Optional(2), n[1], n.Optional(3))};
  };
  table["QLinearMatMul"] = [](const Node& n) -> Tensors {
    return {ResultAt(n, 6, ScaledProduct(InputAt(n, 0), InputAt(n, 3)))};
  };
  table["QLinearConv"] = QLinearConv;
  table["com.microsoft.QGemm"] = QGemm;
  table["com.microsoft.QAttention"] = QAttention;
  table["com.microsoft.QEmbedLayerNormalization"] = QEmbedLayerNormalization;
  table["com.microsoft.QLinearConcat"] = QLinearConcat;
  table["com.microsoft.MatMulIntegerToFloat"] = [](const Node& n) -> Tensors {
    return {WithFloatBias(ScaledProduct({n[0], n[2], n.Optional(4)}, {n[1], n[3], n.Optional(5)}),
                          n.Optional(6), n[2].dtype())};
  };
  table["com.microsoft.DynamicQuantizeMatMul"] = [](const Node& n) -> Tensors {
    return {WithFloatBias(ScaledProduct(QuantiseDynamically(n[0]), InputAt(n, 1)), n.Optional(4),
                          n[0].dtype())};
  };
  for (const std::string op : {"Add", "Mul"})
    table["com.microsoft.QLinear" + op] = Around(table.at(op), 2);
  for (const std::string op :
       {"AveragePool", "GlobalAveragePool", "LeakyRelu", "Sigmoid", "Softmax"})
    table["com.microsoft.QLinear" + op] = Around(table.at(op), 1);
}

}  // namespace loopscope::ops
