#include "frontend/onnx/node_scopes.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>
#include <set>
#include <unordered_map>

#include "frontend/onnx/newer_fields.h"
#include "support/text.h"

namespace loopscope::inline frontend::onnx_model {
namespace {

using Path = std::vector<std::string>;

constexpr size_t kDeepestScope = 32;

// Most exporters join the names of modules with slashes, and end with the operator's own. ONNX
// Runtime's optimisers append more, as in "/fc/MatMul/MatMulAddFusion", which is no scope.
Path PathOf(std::string_view name) {
  if (const size_t fusion = name.rfind("Fusion"); fusion != std::string_view::npos) {
    const size_t slash = name.rfind('/', fusion);
    const std::string_view rest = name.substr(fusion + std::string_view("Fusion").size());
    if (slash > 0 && (rest.empty() || rest == "/" || rest.starts_with("_token_") ||
                      rest.starts_with("/_token_")))
      name = name.substr(0, slash);
  }
  Path parts(1);
  for (const char c : name) {
    if (c != '/' || parts.size() > kDeepestScope) {
      parts.back() += c;
    } else if (!parts.back().empty()) {
      parts.emplace_back();
    }
  }
  if (parts.size() > 1 && parts.back().empty()) parts.pop_back();
  return parts;
}

// PyTorch's dynamo exporter writes a Python list: "['', 'vit', 'vit.layers.0', 'linear']". It has
// the full name of each module around the node, and then that of the operator's call.
std::optional<Path> RecordedModules(const onnx::NodeProto& node) {
  constexpr int kMetadataOfNode = 9;
  for (const std::string& bytes : FieldBytes(node, kMetadataOfNode)) {
    onnx::StringStringEntryProto entry;
    if (!entry.ParseFromString(bytes) || entry.key() != "pkg.torch.onnx.name_scopes") continue;
    Path quoted;
    for (const auto piece : std::views::split(entry.value(), '\''))
      quoted.emplace_back(piece.begin(), piece.end());
    Path scopes;
    std::string outer;
    for (size_t i = 1; i + 2 < quoted.size() && scopes.size() < kDeepestScope; i += 2) {
      const std::string& full = quoted[i];
      if (full.empty() || full == outer) continue;
      scopes.push_back(full.starts_with(outer + ".") ? full.substr(outer.size() + 1) : full);
      outer = full;
    }
    return scopes;
  }
  return std::nullopt;
}

// A node that an optimiser made has a plain name, but often keeps the result of one that it
// replaced.
std::optional<Path> OwnScopes(const onnx::NodeProto& node) {
  if (std::optional<Path> modules = RecordedModules(node)) return modules;
  for (const std::string& name : {NameOf(node), node.output().empty() ? "" : node.output(0)}) {
    Path path = PathOf(name);
    if (path.size() == 1 && !name.starts_with('/')) continue;
    path.pop_back();
    return path;
  }
  return std::nullopt;
}

// A quantiser drops the modules that the exporter recorded, but names a node's weights after the
// old ones, as in "layer1.0.conv1.weight_quantized". Equal weights of several modules become one,
// so only a weight with one reader says where that is.
void InferFromWeights(const std::vector<OrderedNode>& nodes,
                      std::vector<std::optional<Path>>& own) {
  std::map<std::string, Path> known;
  std::unordered_map<std::string_view, int> readers;
  for (size_t i = 0; i < nodes.size(); ++i) {
    for (const std::string& input : nodes[i].proto->input()) ++readers[input];
    for (Path path = own[i].value_or(Path()); !path.empty(); path.pop_back()) {
      if (!known.try_emplace(LayerName(path), path).second) break;
    }
  }
  for (size_t i = 0; i < nodes.size(); ++i) {
    for (const std::string& input : nodes[i].proto->input()) {
      const size_t end = std::min(input.find(".weight"), input.find(".bias"));
      if (own[i] || nodes[i].needs_no_values || end == std::string::npos || readers[input] > 1)
        continue;
      Path path;
      for (const std::string& part : SplitList(input.substr(0, end), '.')) {
        if (path.size() < kDeepestScope) path.push_back(part);
        if (const auto found = known.find(LayerName(path)); found != known.end())
          path = found->second;
      }
      own[i] = std::move(path);
    }
  }
}

// A product's weights are transposed, and so lose their name. But the Add of its bias stays in the
// module, after the Cast and the Mul that scale the product.
void InferFromBiases(const std::vector<OrderedNode>& nodes, std::vector<std::optional<Path>>& own) {
  std::vector<bool> leads_to_bias(nodes.size());
  for (size_t i = nodes.size(); i-- > 0;) {
    const std::string& op = nodes[i].proto->op_type();
    const auto is_data = [&](size_t producer) { return !nodes[producer].needs_no_values; };
    const bool is_bias =
        op == "Add" && own[i] && std::ranges::count_if(nodes[i].producers, is_data) == 1;
    if (!is_bias && !(leads_to_bias[i] && (op == "Cast" || op == "Mul"))) continue;
    for (const size_t producer : nodes[i].producers) {
      if (own[producer] || !is_data(producer) || nodes[producer].only_reader != nodes[i].proto)
        continue;
      own[producer] = own[i];
      leads_to_bias[producer] = true;
    }
  }
}

// Work on constants that has no scope goes with its first reader. Any other such node goes in the
// scope that holds both what it reads and what reads it.
void AssignScopes(std::vector<OrderedNode>& nodes) {
  std::vector<std::optional<Path>> own(nodes.size());
  for (size_t i = 0; i < nodes.size(); ++i) {
    nodes[i].short_name = PathOf(NameOf(*nodes[i].proto)).back();
    own[i] = OwnScopes(*nodes[i].proto);
    nodes[i].are_scopes_inferred = !own[i];
  }
  InferFromWeights(nodes, own);
  InferFromBiases(nodes, own);
  std::vector<const Path*> before(nodes.size());
  for (size_t i = 0; i < nodes.size(); ++i) {
    for (const size_t producer : nodes[i].producers) {
      if (before[producer] != nullptr && !nodes[producer].needs_no_values)
        before[i] = before[producer];
    }
    if (const std::optional<Path>& scopes = own[i]) before[i] = &*scopes;
  }
  std::vector<const Path*> after(nodes.size());
  for (size_t i = nodes.size(); i-- > 0;) {
    OrderedNode& node = nodes[i];
    node.scopes = own[i].value_or(after[i] != nullptr ? *after[i] : Path());
    if (!own[i] && !node.needs_no_values) {
      const Path earlier = before[i] != nullptr ? *before[i] : Path();
      node.scopes.erase(std::ranges::mismatch(node.scopes, earlier).in1, node.scopes.end());
    }
    for (const size_t producer : node.producers) after[producer] = &node.scopes;
  }
}

// Orders the members of one scope: its own nodes, and its inner scopes as wholes. It always takes
// the first member that waits for no other. If all wait, as they do around a module that is called
// twice, the first gives up those of its nodes that are ready.
class ScopeOrder {
 public:
  // `positions` are in order, and all that they read from outside has been placed.
  ScopeOrder(const std::vector<OrderedNode>& nodes, const std::vector<size_t>& positions,
             size_t depth)
      : nodes_(nodes), depth_(depth) {
    std::map<std::string_view, size_t> inner;
    for (const size_t position : positions) {
      const Path& scopes = nodes[position].scopes;
      const size_t member = scopes.size() > depth
                                ? inner.try_emplace(scopes[depth], members_.size()).first->second
                                : members_.size();
      if (member == members_.size()) members_.emplace_back();
      members_[member].nodes.push_back(position);
      for (const size_t producer : nodes[position].producers) {
        const auto found = unplaced_.find(producer);
        if (found == unplaced_.end() || found->second.member == member) continue;
        ++members_[member].waits;
        found->second.readers.push_back(member);
      }
      unplaced_[position].member = member;
    }
    for (size_t member = 0; member < members_.size(); ++member) {
      if (members_[member].waits == 0) ready_.insert(member);
    }
  }

  void AppendTo(std::vector<size_t>& order) {
    while (!unplaced_.empty()) {
      const size_t member = ready_.empty() ? unplaced_.begin()->second.member
                                           : ready_.extract(ready_.begin()).value();
      const std::vector<size_t> taken = TakeReadyNodes(members_[member]);
      if (taken.size() > 1) {
        ScopeOrder(nodes_, taken, depth_ + 1).AppendTo(order);
      } else {
        order.insert(order.end(), taken.begin(), taken.end());
      }
    }
  }

 private:
  struct Member {
    std::vector<size_t> nodes;
    size_t placed = 0;
    int64_t waits = 0;  // For nodes of other members.
  };
  struct Unplaced {
    size_t member = 0;
    std::vector<size_t> readers;  // The other members that wait for it.
  };

  std::vector<size_t> TakeReadyNodes(Member& member) {
    std::vector<size_t> taken;
    for (; member.placed < member.nodes.size(); ++member.placed) {
      const size_t position = member.nodes[member.placed];
      if (std::ranges::any_of(nodes_[position].producers,
                              [this](size_t producer) { return unplaced_.contains(producer); }))
        break;
      const auto placed = unplaced_.extract(taken.emplace_back(position));
      for (const size_t reader : placed.mapped().readers) {
        if (--members_[reader].waits == 0) ready_.insert(reader);
      }
    }
    return taken;
  }

  const std::vector<OrderedNode>& nodes_;
  size_t depth_;
  std::vector<Member> members_;
  std::map<size_t, Unplaced> unplaced_;  // By position.
  std::set<size_t> ready_;
};

}  // namespace

const std::string& NameOf(const onnx::NodeProto& node) {
  return !node.name().empty() || node.output().empty() ? node.name() : node.output(0);
}

void GroupByScope(std::vector<OrderedNode>& nodes) {
  AssignScopes(nodes);
  if (std::ranges::all_of(nodes, [](const OrderedNode& node) { return node.scopes.empty(); }))
    return;
  std::vector<size_t> positions(nodes.size());
  std::iota(positions.begin(), positions.end(), 0);
  std::vector<size_t> order;
  ScopeOrder(nodes, positions, 0).AppendTo(order);
  std::vector<OrderedNode> grouped;
  grouped.reserve(nodes.size());
  for (const size_t position : order) {
    positions[position] = grouped.size();
    for (size_t& producer : grouped.emplace_back(std::move(nodes[position])).producers)
      producer = positions[producer];
  }
  nodes = std::move(grouped);
}

// The older exporter repeats the name of a list before each of its items: "layer1", "layer1.0".
std::string LayerName(const std::vector<std::string>& scopes) {
  std::string name;
  for (size_t i = 0; i < scopes.size(); ++i) {
    if (i + 1 < scopes.size() && scopes[i + 1].starts_with(scopes[i] + ".")) continue;
    name += (name.empty() ? "" : ".") + scopes[i];
  }
  return name;
}

}  // namespace loopscope::inline frontend::onnx_model
