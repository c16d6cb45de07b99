#include "attribution/model_totals.h"

#include <cmath>
#include <ranges>

#include "support/text.h"

namespace loopscope::inline attribution {
namespace {

using Total = ModelTotals::Total;

bool MayMultiply(const DataflowNode& node) {
  return !node.is_constant && (IsProduct(node.op) || node.op == "Loop" || node.op == "Scan");
}

// The FLOPs of each node, with those of the nodes that are fused into it. They are NaN if a shape
// is not known.
std::map<FrameId, double> FlopsByDoer(const ProgramRecord& model, const NodeProfile& profile) {
  std::map<FrameId, FrameId> doers;
  for (const NodeProfile::Node& node : profile.nodes) {
    for (const size_t other : node.fused)
      doers[model.dataflow[other].frame] = model.dataflow[node.anchor].frame;
  }
  std::map<FrameId, double> flops;
  for (const DataflowNode& node : model.dataflow) {
    const FrameId doer = node.done_by != kNoFrame ? node.done_by : node.frame;
    if (node.flops || MayMultiply(node))
      flops[doers.try_emplace(node.frame, doer).first->second] += node.flops.value_or(NAN);
  }
  return flops;
}

void AddTo(Total& total, const Total& node) {
  total.nodes += node.nodes;
  total.ns += node.ns;
  if (node.flops) total.flops = total.flops.value_or(0) + *node.flops;
  total.has_unknown_flops |= std::isnan(total.flops.value_or(0));
  if (total.has_unknown_flops) total.flops.reset();
}

// The modules that a file names for its nodes. A quantiser calls a new node "node_conv2d_1_quant"
// after the "node_conv2d_1" that it replaces, and an optimiser keeps the name of its result.
class NamedLayers {
 public:
  explicit NamedLayers(const ProgramRecord* model) {
    if (model == nullptr) return;
    for (const DataflowNode& node : model->dataflow) {
      if (node.is_layer_inferred || node.is_constant) continue;
      by_name_[node.name] = &node.layer;
      for (const std::string& output : node.outputs) by_output_[output] = &node.layer;
    }
  }

  const std::string* Of(const DataflowNode& node) const {
    for (std::string_view stem = node.name;;) {
      if (const auto found = by_name_.find(stem); found != by_name_.end()) return found->second;
      // Without its number, it would be the name of another node.
      const size_t end = stem.find_last_of("_/");
      if (end == std::string_view::npos || ParseInteger(stem.substr(end + 1))) break;
      stem = stem.substr(0, end);
    }
    const auto found = node.outputs.empty() ? by_output_.end() : by_output_.find(node.outputs[0]);
    return found != by_output_.end() ? found->second : nullptr;
  }

 private:
  std::map<std::string_view, const std::string*> by_name_;
  std::map<std::string_view, const std::string*> by_output_;
};

struct LayerTree {
  Total total;
  std::vector<LayerTree> inner;

  // Each dot in the name starts a level, whichever scopes the exporter made of them.
  void Add(const std::string& layer, const Total& node) {
    LayerTree* at = this;
    for (size_t end = 0; end != std::string::npos;) {
      end = layer.find('.', end + 1);
      const std::string name = layer.substr(0, end);
      const auto found = std::ranges::find(
          std::views::reverse(at->inner), name,
          [](const LayerTree& one) -> const std::string& { return one.total.name; });
      at = found != at->inner.rend() ? &*found : &at->inner.emplace_back(Total{name, node.frame});
      AddTo(at->total, node);
    }
  }

  void List(int depth, std::vector<Total>& layers) const {
    for (const LayerTree& layer : inner) {
      layers.emplace_back(layer.total).depth = depth;
      layer.List(depth + 1, layers);
    }
  }
};

// The outermost scope around a node that is still within this layer.
FrameId ScopeOf(const ProgramRecord& model, const Total& layer) {
  FrameId scope = layer.frame;
  for (const FrameRecord* at = model.Find(model.Find(scope)->parent);
       at != nullptr && at->kind() == FrameKind::kNameScope; at = model.Find(at->parent)) {
    scope = at->id;
    if (("." + layer.name).ends_with("." + at->label)) break;
  }
  return scope;
}

}  // namespace

ModelTotals::ModelTotals(const Record& record, const Attribution& times,
                         const ProgramRecord* sibling) {
  const ProgramRecord& model = record.program;
  std::map<FrameId, std::string> ran_as;
  for (const NodeProfile::Node& node : times.profile().nodes) {
    if (node.match != NodeProfile::Match::kNone)
      ran_as[model.dataflow[node.anchor].frame] = node.op;
  }
  if (record.run && record.run->runtime && record.run->runtime->is_backend) {
    for (const RuntimeTimes::Node& node : record.run->runtime->nodes) {
      if (!node.parts.empty()) ran_as[node.parts[0]] = node.op;
    }
  }
  const std::map<FrameId, double> flops = FlopsByDoer(model, times.profile());
  const NamedLayers named(sibling);
  LayerTree tree;
  std::map<std::string, std::pair<Total, double>> by_op;  // With the time of its costliest node.
  const auto add_to_operator = [&](const std::string& op, const Total& node) {
    auto& [total, most_ns] = by_op.try_emplace(op, Total{op, node.frame}, 0).first->second;
    AddTo(total, node);
    if (node.ns > most_ns) std::tie(most_ns, total.frame) = std::pair(node.ns, node.frame);
  };
  for (const DataflowNode& node : model.dataflow) {
    const std::optional<size_t> index = model.IndexOf(node.frame);
    if (!index || model.frames[*index].kind() != FrameKind::kOperator ||
        !times.OfFrame(*index).is_measured())
      continue;
    Total own{node.op, node.frame, 0, 1, times.OfFrame(*index).ns};
    // A range of time may hold any number of steps.
    if (flops.contains(node.frame) && !times.is_of_range()) own.flops = flops.at(node.frame);
    const std::string* told = node.is_layer_inferred ? named.Of(node) : &node.layer;
    if (told == nullptr) inferred_ns += own.ns;
    if (const std::string& layer = told != nullptr ? *told : node.layer; !layer.empty())
      tree.Add(layer, own);
    add_to_operator(ran_as.try_emplace(node.frame, node.op).first->second, own);
  }
  // A node of the runtime that matches none of the model's has a type, but no layer.
  for (size_t index = 0; index < model.frames.size(); ++index) {
    const FrameRecord& frame = model.frames[index];
    if (frame.type_key != runtime_frame::kNode || frame.parent != model.StartFrame()) continue;
    if (const std::string op = frame.PropertyValue("op_type"); !op.empty())
      add_to_operator(op, {op, frame.id, 0, 1, times.OfFrame(index).ns});
  }
  tree.List(0, layers);
  for (Total& layer : layers) layer.frame = ScopeOf(model, layer);
  for (auto& [op, total] : by_op) operators.push_back(std::move(total.first));
  std::ranges::stable_sort(operators, std::greater(), &Total::ns);
}

}  // namespace loopscope::inline attribution
