#include "attribution/node_profile.h"

#include <deque>
#include <map>
#include <unordered_map>

#include "support/error.h"
#include "trace/slice_args.h"

namespace loopscope {
namespace {

using Match = NodeProfile::Match;

void AddUpNodes(const Trace& trace, NodeProfile& profile) {
  constexpr std::string_view kSuffix = "_kernel_time";
  std::vector<SliceId> runs;
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (trace.Name(slice) == "model_run") runs.push_back(slice);
  }
  const bool has_warm_up = runs.size() > 1;
  const int64_t begin = has_warm_up ? trace.End(runs[0]) : INT64_MIN;
  const int64_t end =
      runs.empty() ? INT64_MAX : trace.End(runs.back());  // A last run may be cut off.
  profile.runs = std::max<int64_t>(std::ssize(runs) - (has_warm_up ? 1 : 0), 1);
  const auto each_run = [&](SliceId slice) {
    const bool counts = trace.slices.start[slice] >= begin && trace.slices.start[slice] <= end;
    return counts ? static_cast<double>(trace.slices.duration[slice]) /
                        static_cast<double>(profile.runs)
                  : 0;
  };
  for (const SliceId run : runs) profile.run_ns += each_run(run);

  SliceArgs args(trace);
  std::unordered_map<std::string_view, size_t> by_name;
  double total = 0;
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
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
    profile.nodes[known->second].ns += each_run(slice);
    total += each_run(slice);
  }
  profile.run_ns = std::max(profile.run_ns, total);
}

// Whether a node of the type `made` can be what ONNX Runtime made of one of the type `op`.
bool IsCore(std::string_view made, std::string_view op) {
  static const std::multimap<std::string_view, std::string_view> kCores{
      {"Attention", "Softmax"},
      {"Gelu", "Erf"},
      {"Gelu", "Tanh"},
      {"Gemm", "MatMul"},
      {"QuickGelu", "Sigmoid"},
      {"EmbedLayerNormalization", "Gather"},
      {"LayerNormalization", "ReduceMean"}};
  return made.ends_with(op) || std::ranges::any_of(kCores, [&](const auto& core) {
           return made.ends_with(core.first) && op == core.second;
         });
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
    for (NodeProfile::Node& node : profile.nodes) {
      if (const auto same = by_name_.find(node.name);
          same != by_name_.end() && IsCore(node.op, model_[same->second].op))
        Take(node, Match::kSame, same->second);
    }
    for (NodeProfile::Node& node : profile.nodes) {
      if (node.match == Match::kNone) Derive(node);
    }
    for (const NodeProfile::Node* before = nullptr; NodeProfile::Node & node : profile.nodes) {
      if (node.match == Match::kNone && before != nullptr) {
        if (const std::optional<size_t> core = FindCore(node.op, before->anchor, readers_))
          Take(node, Match::kGuessed, *core);
      }
      if (node.match != Match::kNone) before = &node;
    }
    // Of each of the model's nodes, the one in the profile that does its work.
    std::vector<NodeProfile::Node*> doers(model_.size());
    for (NodeProfile::Node& node : profile.nodes) {
      if (node.match == Match::kNone) continue;
      if (!node.op.ends_with(model_[node.anchor].op)) TakePattern(node);
      doers[node.anchor] = &node;
      for (const size_t other : node.fused) doers[other] = &node;
    }
    // What is left has been fused into whatever gave the last of its inputs. Shapes are folded.
    for (size_t i = 0; i < model_.size(); ++i) {
      if (is_taken_[i] || model_[i].is_constant) continue;
      for (const size_t input : inputs_[i]) {
        if (model_[i].op != "Shape") doers[i] = std::max(doers[i], doers[input], std::less());
      }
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

  // The nearest that can be reached from `start` through nodes that nothing has taken.
  std::optional<size_t> FindCore(std::string_view made, size_t start, const Edges& edges) const {
    constexpr int kMostVisits = 32;
    std::deque<size_t> waiting{start};
    for (int visits = 0; !waiting.empty() && visits < kMostVisits; ++visits, waiting.pop_front()) {
      const size_t at = waiting.front();
      if (!is_taken_[at] && IsCore(made, model_[at].op)) return at;
      std::ranges::copy_if(edges[at], std::back_inserter(waiting),
                           [this](size_t next) { return !is_taken_[next]; });
    }
    return std::nullopt;
  }

  // From names such as "fused conv1", "relu_output_0_nchwc" and "norm/Mul/LayerNormFusion/".
  void Derive(NodeProfile::Node& node) {
    std::string stem = node.name.starts_with("fused ") ? node.name.substr(6) : node.name;
    for (size_t end = stem.size(); end != std::string::npos && end > 0;
         end = stem.find_last_of("_/")) {
      stem.resize(end);
      const auto& names = by_name_.contains(stem) ? by_name_ : by_output_;
      const auto found = names.find(stem);
      if (found == names.end()) continue;
      const std::optional<size_t> core = FindCore(node.op, found->second, inputs_);
      if (core) Take(node, Match::kDerived, *core);
      return;
    }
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
        if (is_taken_[next]) continue;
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
  std::unordered_map<std::string, size_t> by_name_;
  std::unordered_map<std::string, size_t> by_output_;
};

}  // namespace

NodeProfile::NodeProfile(const Record& record) {
  if (record.run || record.program.dataflow.empty()) return;
  AddUpNodes(record.trace, *this);
  if (!nodes.empty()) Matcher(record.program.dataflow).Run(*this);
}

std::string_view ToString(Match match) {
  return std::array{"same", "derived", "guessed", "none"}.at(static_cast<size_t>(match));
}

Record LayProfileOver(ProgramRecord model, Trace profile) {
  Record record{.program = std::move(model), .trace = std::move(profile)};
  const NodeProfile matches(record);
  if (matches.nodes.empty())
    throw InputError("this is not a profile from ONNX Runtime with the times of nodes");
  // Two models may have a few names in common by chance.
  constexpr int64_t kNodesPerMatch = 5;
  const int64_t named = std::ranges::count_if(
      matches.nodes, [](const NodeProfile::Node& node) { return node.match < Match::kGuessed; });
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

}  // namespace loopscope
