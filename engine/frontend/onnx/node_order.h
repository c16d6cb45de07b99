#pragma once

#include <onnx/onnx_pb.h>

#include <string>
#include <vector>

namespace loopscope::inline frontend::onnx_model {

struct OrderedNode {
  const onnx::NodeProto* proto = nullptr;
  int index = 0;         ///< In the file.
  bool is_live = false;  ///< An output of the graph depends on it.
  bool closes_cycle = false;
  /// The one node that reads its results, unless the graph returns one.
  const onnx::NodeProto* only_reader = nullptr;
  std::vector<size_t> producers;  ///< The positions of the earlier nodes that it reads.
  bool needs_no_values = false;   ///< It follows from weights, constants and shapes alone.

  std::vector<std::string> scopes;  ///< Outermost first.
  bool are_scopes_inferred = false;
  std::string short_name;
};

/// Each node after those that it reads, and otherwise as the file has them.
std::vector<OrderedNode> OrderNodes(const onnx::GraphProto& graph);

}  // namespace loopscope::inline frontend::onnx_model
