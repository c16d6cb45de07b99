#include "frontend/onnx/node_order.h"

#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace loopscope::inline frontend::onnx_model {
namespace {

// With the names that the graphs inside it read.
void AddNamesRead(const onnx::NodeProto& node, std::vector<std::string_view>& names) {
  names.insert(names.end(), node.input().begin(), node.input().end());
  for (const onnx::AttributeProto& attribute : node.attribute()) {
    for (const onnx::NodeProto& inner : attribute.g().node()) AddNamesRead(inner, names);
    for (const onnx::ValueInfoProto& output : attribute.g().output())
      names.emplace_back(output.name());
  }
}

// For each node, those that it reads.
std::vector<std::vector<int>> Producers(const onnx::GraphProto& graph,
                                        const std::unordered_map<std::string_view, int>& maker) {
  std::vector<std::vector<int>> producers(graph.node_size());
  for (int node = 0; node < graph.node_size(); ++node) {
    std::vector<std::string_view> names;
    AddNamesRead(graph.node(node), names);
    for (const std::string_view name : names) {
      if (const auto found = maker.find(name); found != maker.end())
        producers[node].push_back(found->second);
    }
  }
  return producers;
}

void FindConstants(const onnx::GraphProto& graph, std::vector<OrderedNode>& ordered) {
  std::unordered_set<std::string_view> constants{""};
  for (const onnx::TensorProto& weight : graph.initializer()) constants.insert(weight.name());
  for (OrderedNode& node : ordered) {
    const std::string& op = node.proto->op_type();
    std::vector<std::string_view> names;
    AddNamesRead(*node.proto, names);
    node.needs_no_values =
        op == "Shape" || op == "Size" ||
        (!op.starts_with("Random") && std::ranges::all_of(names, [&](std::string_view name) {
          return constants.contains(name);
        }));
    if (node.needs_no_values)
      constants.insert(node.proto->output().begin(), node.proto->output().end());
  }
}

}  // namespace

std::vector<OrderedNode> OrderNodes(const onnx::GraphProto& graph) {
  std::unordered_map<std::string_view, int> maker;
  for (int node = 0; node < graph.node_size(); ++node) {
    for (const std::string& name : graph.node(node).output()) maker[name] = node;
  }
  maker.erase("");
  const std::vector<std::vector<int>> producers = Producers(graph, maker);
  std::vector<OrderedNode> nodes(producers.size());
  std::vector<int> waiting;
  for (const onnx::ValueInfoProto& output : graph.output()) {
    if (maker.contains(output.name())) waiting.push_back(maker[output.name()]);
  }
  std::vector<int> reads(nodes.size());
  for (const int node : waiting) reads[node] = 1;
  for (int node = 0; node < graph.node_size(); ++node) {
    for (const int producer : producers[node])
      nodes[producer].only_reader = ++reads[producer] == 1 ? &graph.node(node) : nullptr;
  }
  while (!waiting.empty()) {
    const int node = waiting.back();
    waiting.pop_back();
    if (!std::exchange(nodes[node].is_live, true))
      waiting.insert(waiting.end(), producers[node].begin(), producers[node].end());
  }

  // A walk with a stack of its own, since a chain may be a hundred thousand nodes long.
  enum State : uint8_t { kNew, kOpen, kDone };
  std::vector<State> states(nodes.size(), kNew);
  std::vector<size_t> next(nodes.size());
  std::vector<size_t> positions(nodes.size());
  std::vector<OrderedNode> ordered;
  for (int root = 0; root < graph.node_size(); ++root) {
    if (states[root] == kNew) waiting.push_back(root);
    while (!waiting.empty()) {
      const int node = waiting.back();
      states[node] = kOpen;
      if (next[node] < producers[node].size()) {
        const int producer = producers[node][next[node]++];
        nodes[node].closes_cycle |= states[producer] == kOpen;
        if (states[producer] == kNew) waiting.push_back(producer);
        continue;
      }
      for (const int producer : producers[node]) {
        if (states[producer] == kDone) nodes[node].producers.push_back(positions[producer]);
      }
      states[node] = kDone;
      positions[node] = ordered.size();
      nodes[node].proto = &graph.node(node);
      nodes[node].index = node;
      ordered.push_back(nodes[node]);
      waiting.pop_back();
    }
  }
  FindConstants(graph, ordered);
  return ordered;
}

}  // namespace loopscope::inline frontend::onnx_model
