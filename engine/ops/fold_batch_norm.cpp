#include "ops/fold_batch_norm.h"

#include "ops/formula.h"

namespace loopscope::ops {

bool FoldBatchNorm(Node& convolution, const Node& norm) {
  constexpr size_t kNormInputs = 5;
  if (!convolution.Has(1) || convolution[1].rank() < 3 || norm.inputs.size() != kNormInputs)
    return false;
  const Tensor weights = convolution[1];
  const Shape channels{weights.extent(0)};
  Tensors vectors = Part(norm.inputs, 1);
  if (convolution.Has(2)) vectors.push_back(convolution[2]);
  const auto is_constant = [](const Tensor& one) {
    return one && one->is_constant && one.dtype() == DataType::Float(32);
  };
  const auto is_vector = [&](const Tensor& one) {
    return is_constant(one) && one.shape() == channels;
  };
  const auto is_harmless = [&](const auto& attribute) {
    const std::string& name = attribute.first;
    return name == "epsilon" || name == "momentum" ||
           (name == "spatial" && norm.Int("spatial") == 1) ||
           (name == "training_mode" && norm.Int("training_mode") == 0);
  };
  if (!is_constant(weights) || !std::ranges::all_of(vectors, is_vector) ||
      !std::ranges::all_of(norm.attributes, is_harmless))
    return false;

  const double epsilon = norm.Float("epsilon", 1e-5);
  const Tensor scale =
      Map(channels, [&](const Index& i) { return norm[1](i) / Sqrt(norm[4](i) + epsilon); });
  const Tensor bias = Map(channels, [&](const Index& i) {
    const PrimExpr offset = convolution.Has(2) ? convolution[2](i) - norm[3](i) : 0 - norm[3](i);
    return offset * scale(i) + norm[2](i);
  });
  const Tensor scaled =
      Map(weights.shape(), [&](const Index& i) { return weights(i) * scale({i[0]}); });
  convolution.inputs = {convolution[0], Named(scaled, "scale"), bias};
  return true;
}

}  // namespace loopscope::ops
