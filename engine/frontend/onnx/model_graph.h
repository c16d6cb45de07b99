#pragma once

#include "frontend/onnx/node_order.h"
#include "frontend/onnx/reader.h"
#include "ops/tensor.h"

namespace loopscope::inline frontend::onnx_model {

struct ModelInput {
  std::string name;
  GraphType type;      ///< With its symbolic sizes. Null if the model does not give it.
  ops::Tensor tensor;  ///< Null until every size is known.
};

struct ModelNode : OrderedNode {
  std::string blocker;
  bool is_constant = false;    ///< Its results depend on no input's values.
  bool is_in_weights = false;  ///< A batch norm that the convolution before it does.
  std::string results;         ///< Their types, if those are known.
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

/// Its name, or else that of its first output.
const std::string& NameOf(const onnx::NodeProto& node);

}  // namespace loopscope::inline frontend::onnx_model
