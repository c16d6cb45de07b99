#include "attribution/node_profile.h"

#include <deque>
#include <map>
#include <unordered_map>

#include "support/error.h"
#include "support/text.h"
#include "trace/slice_args.h"

namespace loopscope::inline attribution {
namespace {

using Match = NodeProfile::Match;
using TimeOf = NodeProfile::TimeOf;

bool IsGpuProvider(std::string_view provider) {
  constexpr auto kGpus = std::to_array<std::string_view>(
      {"CUDA", "Dml", "Js", "MIGraphX", "NvTensorRTRTX", "ROCM", "Tensorrt", "WebGpu"});
  return std::ranges::count(kGpus, provider.substr(0, provider.find("ExecutionProvider"))) > 0;
}

// A provider may compile a part of the model into one node. ONNX Runtime then makes up a type that
// ends in a counter, such as "DmlFusedNode_1_2", or loads it ready-made as an "EPContext".
bool IsPartition(const NodeProfile::Node& node) {
  const size_t last = node.op.find_last_not_of("0123456789");
  const bool has_counter =
      last != std::string::npos && last + 1 < node.op.size() && node.op[last] == '_';
  return node.match == Match::kNone && (has_counter || node.op == "EPContext");
}

// Sets the time of a node from `calls`, its slices in the runs that count. Calls whose kernels were
// not recorded are taken to be like the others.
void TimeNode(const Trace& trace, std::span<const SliceId> calls, std::string_view provider,
              int64_t runs, NodeProfile::Node& node) {
  double host_ns = 0;
  double kernel_ns = 0;
  double calls_with_kernels = 0;
  for (const SliceId call : calls) {
    host_ns += static_cast<double>(trace.slices.duration[call]);
    const std::vector<SliceId> kernels = trace.LaunchedBy(call);
    if (!kernels.empty()) ++calls_with_kernels;
    for (const SliceId kernel : kernels)
      kernel_ns += static_cast<double>(trace.slices.duration[kernel]);
  }
  // A loop on the CPU may have a GPU's nodes in its body.
  if (calls_with_kernels > 0 && provider != "CPUExecutionProvider") {
    node.time_of = TimeOf::kKernels;
    node.ns = kernel_ns * static_cast<double>(calls.size()) / calls_with_kernels;
  } else {
    node.time_of = IsGpuProvider(provider) ? TimeOf::kLaunch : TimeOf::kHost;
    node.ns = host_ns;
  }
  node.ns /= static_cast<double>(runs);
}

void AddUpNodes(const Trace& trace, NodeProfile& profile) {
  constexpr std::string_view kSuffix = "_kernel_time";
  std::vector<SliceId> runs;
  for (const SliceId slice : trace.ids()) {
    if (trace.Name(slice) == "model_run") runs.push_back(slice);
  }
  const bool has_warm_up = runs.size() > 1;
  const int64_t begin = has_warm_up ? trace.End(runs[0]) : INT64_MIN;
  const int64_t end =
      runs.empty() ? INT64_MAX : trace.End(runs.back());  // A last run may be cut off.
  profile.runs = std::max<int64_t>(std::ssize(runs) - (has_warm_up ? 1 : 0), 1);
  const auto counts = [&](SliceId slice) {
    return trace.slices.start[slice] >= begin && trace.slices.start[slice] <= end;
  };
  for (const SliceId run : runs) {
    if (counts(run)) profile.run_ns += static_cast<double>(trace.slices.duration[run]);
  }
  profile.run_ns /= static_cast<double>(profile.runs);

  SliceArgs args(trace);
  std::unordered_map<std::string_view, size_t> by_name;
  for (const SliceId slice : trace.ids()) {
    const std::string_view name = trace.Name(slice);
    if (trace.Category(slice) != NodeProfile::kCategory || !name.ends_with(kSuffix)) continue;
    // The nodes of a loop's body are inside its own time.
    const SliceId parent = trace.slices.parent[slice];
    if (parent != kNoSlice && trace.slices.parent[parent] != kNoSlice &&
        trace.Category(trace.slices.parent[parent]) == NodeProfile::kCategory)
      continue;
    const auto [known, is_new] = by_name.try_emplace(name, profile.nodes.size());
    if (is_new)
      profile.nodes.push_back({std::string(name.substr(0, name.size() - kSuffix.size())),
                               args.Value(slice, "op_name")});
    profile.nodes[known->second].slices.push_back(slice);
  }
  double total = 0;
  for (NodeProfile::Node& node : profile.nodes) {
    std::vector<SliceId> calls;
    std::ranges::copy_if(node.slices, std::back_inserter(calls), counts);
    TimeNode(trace, calls, args.Value(node.slices.front(), "provider"), profile.runs, node);
    total += node.ns;
  }
  profile.run_ns = std::max(profile.run_ns, total);
}

// Whether `made` is the type `op`, or a form of it such as "QLinearAdd" or
// "SkipLayerNormalization". It is not enough that the one ends in the other, as "MatMul" does in
// "Mul".
bool IsFormOf(std::string_view made, std::string_view op) {
  constexpr auto kPrefixes = std::to_array<std::string_view>(
      {"Bias", "DynamicQuantize", "Fast", "Fused", "Nhwc", "Q", "QLinear", "Skip", "Transpose"});
  return made == op || std::ranges::any_of(kPrefixes, [&](std::string_view prefix) {
           return made.starts_with(prefix) && IsFormOf(made.substr(prefix.size()), op);
         });
}

// Whether `made` stands for a pattern of several nodes, whose time belongs on one of the type `op`.
bool IsPatternAround(std::string_view made, std::string_view op) {
  static const std::multimap<std::string_view, std::string_view> kCores{
      {"Attention", "Softmax"},
      {"Gelu", "Erf"},
      {"Gelu", "Tanh"},
      {"Gemm", "MatMul"},
      {"QuickGelu", "Sigmoid"},
      {"EmbedLayerNormalization", "Gather"},
      {"LayerNormalization", "ReduceMean"}};
  return std::ranges::any_of(
      kCores, [&](const auto& core) { return made.ends_with(core.first) && op == core.second; });
}

// Whether `made` is a product of quantised operands, and `op` the type that it has in a model.
bool IsQuantisedProduct(std::string_view made, std::string_view op) {
  if (made == "MatMulNBits") return op == "MatMul" || op == "Gemm";
  return (made == "DynamicQuantizeMatMul" || made == "MatMulIntegerToFloat") &&
         (op == "MatMulInteger" || op == "MatMul");
}

// Whether a node of the type `made` can be what ONNX Runtime made of one of the type `op`.
bool IsCore(std::string_view made, std::string_view op) {
  if (op.starts_with("Fused")) op.remove_prefix(std::string_view("Fused").size());
  return IsFormOf(made, op) || IsPatternAround(made, op) || IsQuantisedProduct(made, op);
}

class Matcher {
 public:
  explicit Matcher(const std::vector<DataflowNode>& model)
      : model_(model), inputs_(model.size()), readers_(model.size()), is_taken_(model.size()) {
    std::unordered_map<FrameId, size_t> by_frame;
    for (size_t i = 0; i < model.size(); ++i) {
      for (const FrameId input : model[i].inputs) {
        if (by_frame.contains(input) && !model[i].is_constant)
          readers_[inputs_[i].emplace_back(by_frame[input])].push_back(i);
      }
      if (!model[i].is_constant) by_frame[model[i].frame] = i;
      for (const std::string& output : model[i].outputs) by_output_[output] = i;
      by_name_[model[i].name] = i;
      by_name_.emplace(fmt::format("{}_{}", model[i].op, model[i].index), i);  // If it has no name.
    }
  }

  void Run(NodeProfile& profile) {
    MatchExactNames(profile.nodes);
    for (NodeProfile::Node& node : profile.nodes) {
      if (node.match == Match::kNone) Derive(node);
    }
    for (const NodeProfile::Node* before = nullptr; NodeProfile::Node & node : profile.nodes) {
      if (IsPartition(node)) before = nullptr;
      if (node.match == Match::kNone && before != nullptr) {
        if (const std::optional<size_t> core = FindCore(node.op, before->anchor, readers_))
          Take(node, Match::kGuessed, *core);
      }
      if (node.match != Match::kNone) before = &node;
    }
    FindWhatPartitionsMayHold(profile.nodes);
    for (NodeProfile::Node& node : profile.nodes) {
      if (node.match != Match::kNone) TakeKnownParts(node);
    }
    // Of each of the model's nodes, the one in the profile that does its work.
    std::vector<NodeProfile::Node*> doers(model_.size());
    for (NodeProfile::Node& node : profile.nodes) {
      if (node.match == Match::kNone) continue;
      if (IsPatternAround(node.op, model_[node.anchor].op)) TakePattern(node);
      doers[node.anchor] = &node;
      for (const size_t other : node.fused) doers[other] = &node;
    }
    // What is left has been fused into whatever gave the last of its inputs. Shapes are folded.
    for (size_t i = 0; i < model_.size(); ++i) {
      if (is_taken_[i] || model_[i].is_constant) continue;
      for (const size_t input : inputs_[i]) {
        if (model_[i].op != "Shape" && !may_be_in_partition_[i])
          doers[i] = std::max(doers[i], doers[input], std::less());
      }
      if (doers[i] != nullptr && IsProduct(model_[i].op) && !IsProduct(doers[i]->op))
        doers[i] = nullptr;
      (doers[i] != nullptr ? doers[i]->fused : profile.absent).push_back(i);
    }
  }

 private:
  using Edges = std::vector<std::vector<size_t>>;

  void Take(NodeProfile::Node& node, Match match, size_t anchor) {
    node.match = match;
    node.anchor = anchor;
    is_taken_[anchor] = true;
  }

  // An exact name wins over any derived one, even if the type is not known to be a form of the
  // model's. But ONNX Runtime may also give a fused node the name of the last node in it, such as
  // the Mul that scales a product. The time then belongs on the core before that.
  void MatchExactNames(std::vector<NodeProfile::Node>& ran) {
    std::vector<std::pair<NodeProfile::Node*, size_t>> retyped;
    for (NodeProfile::Node& node : ran) {
      const auto same = by_name_.find(node.name);
      if (same == by_name_.end()) continue;
      if (IsCore(node.op, model_[same->second].op)) {
        Take(node, Match::kSame, same->second);
      } else {
        retyped.emplace_back(&node, same->second);
      }
    }
    for (const auto& [node, named] : retyped) {
      if (const std::optional<size_t> core = FindCore(node->op, named, inputs_)) {
        Take(*node, Match::kDerived, *core);
      } else if (!is_taken_[named] && model_[named].name == node->name) {
        Take(*node, Match::kSame, named);
      }
    }
  }

  // The profile does not say what a partition holds. It may hold any node that is not in the
  // profile, if it ran after all that the node depends on and before all that depends on the node.
  void FindWhatPartitionsMayHold(const std::vector<NodeProfile::Node>& ran) {
    // A node of the model ran between these positions in `ran`.
    std::vector<int64_t> earliest(model_.size(), -1);
    std::vector<int64_t> latest(model_.size(), std::ssize(ran));
    std::vector<int64_t> partitions;
    for (int64_t position = 0; const NodeProfile::Node& node : ran) {
      if (node.match != Match::kNone) earliest[node.anchor] = latest[node.anchor] = position;
      if (IsPartition(node)) partitions.push_back(position);
      ++position;
    }
    for (size_t i = model_.size(); i-- > 0;) {
      for (const size_t reader : readers_[i]) latest[i] = std::min(latest[i], latest[reader]);
    }
    may_be_in_partition_.resize(model_.size());
    for (size_t i = 0; i < model_.size(); ++i) {
      for (const size_t input : inputs_[i]) earliest[i] = std::max(earliest[i], earliest[input]);
      const auto next = std::ranges::upper_bound(partitions, earliest[i]);
      may_be_in_partition_[i] = next != partitions.end() && *next < latest[i];
    }
  }

  // The nearest that can be reached from `start` through nodes that nothing has taken.
  std::optional<size_t> FindCore(std::string_view made, size_t start, const Edges& edges) const {
    constexpr int kMaxVisits = 32;
    std::deque<size_t> waiting{start};
    for (int visits = 0; !waiting.empty() && visits < kMaxVisits; ++visits, waiting.pop_front()) {
      const size_t at = waiting.front();
      if (!is_taken_[at] && IsCore(made, model_[at].op)) return at;
      std::ranges::copy_if(edges[at], std::back_inserter(waiting),
                           [this](size_t next) { return !is_taken_[next]; });
    }
    return std::nullopt;
  }

  // From names such as "fused conv1", "relu_output_0_nchwc" and "norm/Mul/LayerNormFusion/".
  void Derive(NodeProfile::Node& node) {
    std::string stem = node.name;
    for (const std::string_view prefix : {"fused ", "InsertedPrecisionFreeCast_"}) {
      if (stem.starts_with(prefix)) stem.erase(0, prefix.size());
    }
    for (size_t end = stem.size(); end != std::string::npos && end > 0;
         end = stem.find_last_of("_/")) {
      stem.resize(end);
      const auto& names = by_name_.contains(stem) ? by_name_ : by_output_;
      const auto found = names.find(stem);
      if (found == names.end()) continue;
      // ONNX Runtime gives each reader of a DequantizeLinear a copy of it.
      const bool is_copy = node.name.starts_with(stem + "/duplicated");
      const std::optional<size_t> core =
          is_copy ? found->second : FindCore(node.op, found->second, inputs_);
      if (core) Take(node, Match::kDerived, *core);
      return;
    }
  }

  // The parts of a fused node that are known from its type. They are taken before any pattern can
  // spread over them.
  void TakeKnownParts(NodeProfile::Node& node) {
    const auto take = [&](const std::vector<size_t>& candidates, std::string_view op,
                          size_t most_inputs = SIZE_MAX) -> std::optional<size_t> {
      for (const size_t next : candidates) {
        if (is_taken_[next] || model_[next].op != op || inputs_[next].size() > most_inputs)
          continue;
        is_taken_[next] = true;
        return node.fused.emplace_back(next);
      }
      return std::nullopt;
    };
    // The residual connection before a normalisation.
    if (node.op.starts_with("Skip") && node.op != model_[node.anchor].op)
      take(inputs_[node.anchor], "Add");
    if (!IsQuantisedProduct(node.op, model_[node.anchor].op) ||
        model_[node.anchor].op != "MatMulInteger")
      return;
    // A dynamically quantised product is DynamicQuantizeLinear, MatMulInteger, Cast, a Mul by the
    // product of the scales, and perhaps the Add of a constant bias.
    take(inputs_[node.anchor], "DynamicQuantizeLinear");
    const std::optional<size_t> cast = take(readers_[node.anchor], "Cast");
    if (const std::optional<size_t> scaling = cast ? take(readers_[*cast], "Mul") : std::nullopt) {
      take(inputs_[*scaling], "Mul");
      take(readers_[*scaling], "Add", 1);
    }
    std::ranges::sort(node.fused);
  }

  // A node such as Gelu stands for all around its core that is not in the profile.
  void TakePattern(NodeProfile::Node& node) {
    std::vector<size_t> waiting{node.anchor};
    while (!waiting.empty()) {
      const size_t at = waiting.back();
      waiting.pop_back();
      std::vector<size_t> neighbours = readers_[at];
      neighbours.insert(neighbours.end(), inputs_[at].begin(), inputs_[at].end());
      for (const size_t next : neighbours) {
        if (is_taken_[next] || may_be_in_partition_[next]) continue;
        is_taken_[next] = true;
        waiting.push_back(node.fused.emplace_back(next));
      }
    }
    std::ranges::sort(node.fused);
  }

  const std::vector<DataflowNode>& model_;
  Edges inputs_;
  Edges readers_;
  std::vector<bool> is_taken_;
  std::vector<bool> may_be_in_partition_;
  std::unordered_map<std::string, size_t> by_name_;
  std::unordered_map<std::string, size_t> by_output_;
};

// A layer's name lists the nodes that it fused, and its time lands on the first product among them.
void MatchLayers(const Table& layers, const std::vector<DataflowNode>& model,
                 NodeProfile& profile) {
  std::unordered_map<std::string_view, size_t> by_name;
  for (size_t i = 0; i < model.size(); ++i) {
    if (!model[i].is_constant) by_name.emplace(model[i].name, i);
  }
  std::vector<bool> is_named(model.size());
  profile.is_of_layers = true;
  for (const Table::Row& row : layers.rows) {
    NodeProfile::Node& layer = profile.nodes.emplace_back(NodeProfile::Node{
        .name = row.name, .ns = static_cast<double>(row.total_ns), .time_of = TimeOf::kKernels});
    profile.run_ns += layer.ns;
    for (const std::string& name : row.nodes) {
      const auto node = by_name.find(name);
      if (node == by_name.end()) continue;
      layer.fused.push_back(node->second);
      is_named[node->second] = true;
    }
    if (layer.fused.empty()) continue;
    auto core =
        std::ranges::find_if(layer.fused, [&](size_t node) { return IsProduct(model[node].op); });
    if (core == layer.fused.end()) core = layer.fused.begin();
    layer.anchor = *core;
    layer.op = model[*core].op;
    layer.match = model[*core].name == row.name ? Match::kSame : Match::kDerived;
    layer.fused.erase(core);
  }
  for (size_t i = 0; i < model.size(); ++i) {
    if (!is_named[i] && !model[i].is_constant) profile.absent.push_back(i);
  }
}

}  // namespace

bool IsProduct(std::string_view op) {
  constexpr auto kKinds = std::to_array<std::string_view>(
      {"MatMul", "Gemm", "Conv", "Attention", "Einsum", "LSTM", "GRU", "RNN"});
  return std::ranges::any_of(
      kKinds, [&](std::string_view kind) { return op.find(kind) != std::string_view::npos; });
}

NodeProfile::NodeProfile(const Record& record) {
  if (record.run || record.program.dataflow.empty()) return;
  const std::vector<Table>& tables = record.trace.tables;
  if (const auto layers = std::ranges::find(tables, Table::Holds::kLayers, &Table::holds);
      layers != tables.end()) {
    const std::map<std::string, std::string>& metadata =
        record.trace.sources[layers->source].metadata;
    runs = metadata.contains("runs") ? ParseInteger(metadata.at("runs")).value_or(1) : 1;
    MatchLayers(*layers, record.program.dataflow, *this);
    return;
  }
  AddUpNodes(record.trace, *this);
  if (!nodes.empty()) Matcher(record.program.dataflow).Run(*this);
}

std::string_view ToString(Match match) {
  return std::array{"same", "derived", "guessed", "none"}.at(static_cast<size_t>(match));
}

std::string_view ToString(TimeOf time_of) {
  return std::array{"host", "kernels", "launch"}.at(static_cast<size_t>(time_of));
}

Record LayProfileOver(ProgramRecord model, Trace profile) {
  Record record{.program = std::move(model), .trace = std::move(profile)};
  const NodeProfile matches(record);
  if (matches.nodes.empty())
    throw InputError(
        "this is not a profile from ONNX Runtime with the times of nodes, nor one from trtexec");
  // Two models may have a few names in common by chance, so only those count whose types fit too.
  constexpr int64_t kNodesPerMatch = 5;
  const int64_t named = std::ranges::count_if(matches.nodes, [&](const NodeProfile::Node& node) {
    return node.match < Match::kGuessed && IsCore(node.op, record.program.dataflow[node.anchor].op);
  });
  if (named * kNodesPerMatch < std::ssize(matches.nodes))
    throw InputError("this is a profile of another model: {} of its {} nodes are in {}", named,
                     matches.nodes.size(), record.program.path);
  record.trace.slices.frame.assign(record.trace.size(), kNoFrame);
  for (const NodeProfile::Node& node : matches.nodes) {
    for (const SliceId slice : node.slices) {
      if (node.match != Match::kNone)
        record.trace.slices.frame[slice] = record.program.dataflow[node.anchor].frame;
    }
  }
  return record;
}

}  // namespace loopscope::inline attribution
