// The fused operators that ONNX Runtime's optimisers write, in terms of the standard ones.
// Loopscope fuses those again in its own way.

#include "ops/library/common.h"

namespace loopscope::ops {
namespace {

// In the working type. Those that are null are left out.
Tensor SumOfGiven(const Tensors& terms) {
  Tensor total;
  for (const Tensor& term : terms) {
    if (term) total = total ? Invoke("Add", {total, Widened(term)}) : Widened(term);
  }
  return total;
}

Operator BiasedGelu(const char* approximation) {
  return [approximation](const Node& node) -> Tensors {
    return {Converted(Invoke("Gelu", {SumOfGiven({node[0], node.Optional(1)})},
                             {{"approximate", std::vector<std::string>{approximation}}}),
                      node[0].dtype())};
  };
}

Tensors FusedMatMul(const Node& node) {
  const auto operand = [&](size_t input, const char* transposes, const char* moves_batch) {
    Axes axes = PlainOrder(node[input].rank());
    const bool swaps = node.Int(transposes, 0) != 0 && axes.size() > 1;
    if (node.Int(moves_batch, 0) != 0 && axes.size() > 2)
      std::rotate(axes.begin(), axes.begin() + 1, axes.end() - 1);
    if (swaps) std::iter_swap(axes.rbegin(), axes.rbegin() + 1);
    return std::ranges::is_sorted(axes) ? node[input] : Transposed(node[input], axes);
  };
  const Tensor product =
      WideMatMul(operand(0, "transA", "transBatchA"), operand(1, "transB", "transBatchB"));
  return {RoundedOnce(node[0].dtype(), {product},
                      [&](const Index& v) { return v[0] * node.Float("alpha", 1); })};
}

// `parameters` are the values of the activation's attributes, in their order.
Tensor Activated(const Node& node, const Tensor& x, const Reals& parameters) {
  const std::vector<std::string> name = node.Texts("activation");
  if (name.empty()) return x;
  const std::array keys = name[0] == "Clip"
                              ? std::array{"min", "max"}
                              : std::array{"alpha", name[0] == "Selu" ? "gamma" : "beta"};
  std::map<std::string, Attribute> attributes;
  for (size_t i = 0; i < parameters.size(); ++i) attributes[keys.at(i)] = Reals{parameters[i]};
  return Invoke(name[0], {x}, attributes);
}

Tensors FusedConv(const Node& node) {
  Tensor y = Operators().at("Conv")(node.On(Part(node.inputs, 0, 3)))[0];
  if (node.Has(3)) y = Invoke("Add", {y, node[3]});
  return {Activated(node, y, node.Floats("activation_params"))};
}

Tensors FusedGemm(const Node& node) {
  return {Activated(node, Operators().at("Gemm")(node)[0],
                    Joined(Joined(node.Floats("activation_alpha"), node.Floats("activation_beta")),
                           node.Floats("activation_gamma")))};
}

// Gives the result, the mean, the inverse deviation, and the sum that was normalised.
Tensors NormalisedSum(const Node& node, const Tensor& sum, const Tensor& gamma, const Tensor& beta,
                      const char* op) {
  Node norm = node.On({sum, gamma, beta});
  norm.attributes = {{"epsilon", Reals{node.Float("epsilon", 1e-12)}}};
  const Tensors results = Operators().at(op)(norm);
  return {Converted(results[0], gamma.dtype()), results[1], results.back(),
          Converted(sum, gamma.dtype())};
}

Tensors EmbedLayerNormalization(const Node& node) {
  node.Int("mask_index_type", 0);
  const Tensor& ids = node[0];
  const auto rows = [&](size_t table, size_t indices) {
    return node.Has(table) && node.Has(indices) ? Invoke("Gather", {node[table], node[indices]})
                                                : Tensor();
  };
  const Tensor positions = node.Has(8) ? rows(3, 8) : Sliced(node[3], 0, 0, ids.extent(1));
  const Tensors normal = NormalisedSum(node, SumOfGiven({rows(2, 0), positions, rows(4, 1)}),
                                       node[5], node[6], "LayerNormalization");
  const Tensor lengths =
      Reduce(Reducer::kSum, {ids.extent(0)}, {ids.extent(1)}, [&](const Index& i, const Index& k) {
        return node.Has(7) ? Cast(DataType::Int(32), Equal(node[7]({i[0], k[0]}), 1)) : IntImm(0);
      });
  return {normal[0], lengths, normal[3]};
}

}  // namespace

void AddFusedOperators(OperatorTable& table) {
  const auto add = [&](const std::string& name, const Operator& op) {
    table["com.microsoft." + name] = op;
  };
  add("Gelu", BiasedGelu("none"));
  add("BiasGelu", BiasedGelu("none"));
  add("FastGelu", BiasedGelu("tanh"));
  add("QuickGelu", [](const Node& n) -> Tensors {
    return {Invoke("Swish", {n[0]}, {{"alpha", Reals{n.Float("alpha", 1.702)}}})};
  });
  add("FusedMatMul", FusedMatMul);
  add("FusedConv", FusedConv);
  add("FusedGemm", FusedGemm);
  add("EmbedLayerNormalization", EmbedLayerNormalization);
  add("SkipLayerNormalization", [](const Node& n) {
    return NormalisedSum(n, SumOfGiven({n[0], n.Optional(4), n[1]}), n[2], n.Optional(3),
                         "LayerNormalization");
  });
  add("SkipSimplifiedLayerNormalization", [](const Node& n) {
    return NormalisedSum(n, SumOfGiven({n[0], n.Optional(3), n[1]}), n[2], {}, "RMSNormalization");
  });
}

}  // namespace loopscope::ops
