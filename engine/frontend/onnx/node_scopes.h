#pragma once

#include "frontend/onnx/node_order.h"

// Which layer each node of a model is in.

namespace loopscope::inline frontend::onnx_model {

/// Its name, or else that of its first output.
const std::string& NameOf(const onnx::NodeProto& node);

/// Gives each node its scopes, and then orders the nodes so that a scope is left and entered again
/// only where the dataflow forces that. `nodes` must be as `OrderNodes` gives them.
void GroupByScope(std::vector<OrderedNode>& nodes);

/// The scopes as PyTorch names a module, such as "layer1.0.conv1", whichever exporter wrote them.
std::string LayerName(const std::vector<std::string>& scopes);

}  // namespace loopscope::inline frontend::onnx_model
