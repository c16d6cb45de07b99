#pragma once

#include "frontend/onnx/node_scopes.h"
#include "frontend/onnx/reader.h"
#include "ops/tensor.h"

namespace loopscope::inline frontend::onnx_model {

struct ModelInput {
  std::string name;
  GraphType type;      ///< With its symbolic sizes. Null if the model does not give it.
  ops::Tensor tensor;  ///< Null until every size is known.
};

struct ModelNode : OrderedNode {
  std::vector<std::string> blockers;      ///< Its own, and those of the graphs inside it.
  bool is_constant = false;               ///< Its results depend on no input's values.
  bool is_in_weights = false;             ///< A batch norm that the convolution before it does.
  std::string results;                    ///< Their types, if those are known.
  std::vector<std::string> output_types;  ///< The same, one by one.
  std::optional<Shape> input_shape;       ///< Of its first input.
  std::optional<double> flops;            ///< Of its products.
  std::string caveat;
};

/// A model as formulas. A tensor's owner is an index of `nodes`.
struct ModelGraph {
  int64_t opset = 0;
  std::vector<ModelInput> inputs;
  std::vector<ops::Tensor> weights;  ///< The initializers that were read.
  std::vector<ModelNode> nodes;
  std::vector<std::string> blockers;  ///< Those of no node.
  std::vector<ops::Tensor> outputs;   ///< Empty unless all are known.
};

/// Adds to the current `ops::Graph`. It takes the data out of the initializers that it reads.
ModelGraph ApplyOperators(onnx::ModelProto& model, const std::filesystem::path& folder,
                          const Bindings& bindings);

}  // namespace loopscope::inline frontend::onnx_model
