#pragma once

#include <onnx/onnx_pb.h>

#include <vector>

namespace loopscope::onnx_model {

struct OrderedNode {
  const onnx::NodeProto* proto = nullptr;
  bool is_live = false;  ///< An output of the graph depends on it.
  bool closes_cycle = false;
};

/// Each node after those that it reads, and otherwise as the file has them.
std::vector<OrderedNode> OrderNodes(const onnx::GraphProto& graph);

}  // namespace loopscope::onnx_model
