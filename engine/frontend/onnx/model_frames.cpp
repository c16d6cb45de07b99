#include "frontend/onnx/model_frames.h"

#include <unordered_map>

#include "builder/module_frame.h"
#include "builder/relax.h"
#include "builder/tir.h"
#include "ops/formula.h"
#include "ops/kernel_calls.h"
#include "ops/schedule.h"
#include "support/text.h"

namespace loopscope::inline frontend::onnx_model {
namespace {

std::string AttributeText(const onnx::AttributeProto& attribute) {
  constexpr size_t kLongest = 60;
  std::string value =
      fmt::format("[{}{}]", fmt::join(attribute.ints(), ", "), fmt::join(attribute.floats(), ", "));
  if (attribute.has_i()) value = std::to_string(attribute.i());
  if (attribute.has_f()) value = fmt::to_string(attribute.f());
  if (attribute.has_s()) value = fmt::format("'{}'", attribute.s());
  if (attribute.has_t() || attribute.has_g() || !attribute.strings().empty()) value = "...";
  return attribute.name() + "=" + Abbreviate(value, kLongest);
}

std::vector<ops::KernelCalls::Owner> OwnersOf(const ModelGraph& graph) {
  std::vector<ops::KernelCalls::Owner> owners;
  owners.reserve(graph.nodes.size() + 1);
  for (const ModelNode& node : graph.nodes)
    owners.push_back({node.proto->op_type(), NameOf(*node.proto)});
  owners.push_back({"Output", ""});
  return owners;
}

class FrameBuilder {
 public:
  FrameBuilder(const onnx::ModelProto& model, const ModelGraph& graph, bool with_kernels)
      : model_(model),
        graph_(graph),
        outputs_(with_kernels ? graph.outputs : std::vector<ops::Tensor>()),
        owners_(OwnersOf(graph)),
        calls_(ops::Graph::Current(), outputs_, owners_, [this](const std::string& stem) {
          return fmt::format("{}_{}", stem, ++counts_[stem]);
        }) {}

  Program Build(const Bindings& bindings) {
    shows_blockers_ = bindings.wants_kernels;
    const IRBuilder builder;
    source_.Line(fmt::format("class Model:  # From {} {}, opset {}. Loopscope wrote this text.",
                             model_.producer_name(), model_.producer_version(), graph_.opset));
    {
      const With module(Ref<IRModuleFrameNode>(make_object<IRModuleFrameNode>("Model")));
      BuildMain();
      calls_.BuildKernels(source_, bindings.target);
    }
    LinkFusedNodes();
    Program program{.tree = builder.tree(),
                    .roots = builder.results(),
                    .is_model = true,
                    .nodes = std::move(nodes_)};
    for (const auto& [index, title] : titles_) {
      RecordedNode& call = program.tree.nodes[index];
      call.label = title.first;
      program.call_titles[call.id] = title.first + title.second;
    }
    program.source = source_.Finish(program.tree);
    return program;
  }

 private:
  void BuildMain() {
    std::vector<std::string> parameters;
    parameters.reserve(graph_.inputs.size());
    for (const ModelInput& input : graph_.inputs)
      parameters.push_back(input.type ? input.name + ": " + BriefText(input.type) : input.name);
    source_.Line(fmt::format("def main({}):", fmt::join(parameters, ", ")));
    const With main(relax::Function("main"));
    for (const ModelInput& input : graph_.inputs)
      calls_.Bind(input.tensor, relax::Arg(input.name, input.type));
    for (const std::string& blocker : graph_.blockers) Block(blocker);
    AddWeights();
    for (const bool folded : {true, false}) {
      for (size_t node = 0; node < graph_.nodes.size(); ++node) {
        if (IsFolded(node) != folded) continue;
        EnterScopes(folded ? std::vector<std::string>{"constants"} : graph_.nodes[node].scopes);
        AddNode(node);
      }
    }
    EnterScopes({});
    calls_.Emit(graph_.nodes.size(), source_,
                [this](const ops::KernelPlan& plan) { Title(plan, nullptr); });
    Array<GraphExpr> results;
    for (const ops::Tensor& output : outputs_) results.push_back(calls_.ValueOf(output));
    relax::Return(results.size() == 1 ? results[0] : Tuple(results));
  }

  void Block(const std::string& reason) {
    if (!shows_blockers_) return;
    source_.Line("# " + reason);
    relax::Emit("blocked", relax::UnknownExpression(reason, reason, true));
  }

  // As leaves side by side, where a kernel's constants would each enclose the next.
  void AddWeights() {
    if (!graph_.weights.empty()) EnterScopes({"weights"});
    for (const ops::Tensor& weight : graph_.weights) {
      source_.Line(fmt::format("{}: {}", weight->name, BriefText(weight->value)));
      const auto frame =
          tir::AllocateConst(weight->name, weight->value, ops::StoredExtents(weight));
      IRBuilder::Current().RecordLeaf(frame, frame->Label(), frame->origin);
      const GraphExpr value = Constant(weight->value);
      const GraphVar var = MakeGraphVar(weight->name, TypeOf(value));
      AddBinding(var, value, frame->origin);
      calls_.Bind(weight, var);
    }
    EnterScopes({});
  }

  void EnterScopes(const std::vector<std::string>& path) {
    size_t shared = 0;
    while (shared < std::min(path.size(), scopes_.size()) && scopes_[shared]->name == path[shared])
      ++shared;
    for (; scopes_.size() > shared; scopes_.pop_back()) scopes_.back()->ExitWithScope();
    while (scopes_.size() < path.size()) {
      source_.Line(fmt::format("with {}:", path[scopes_.size()]));
      scopes_.push_back(relax::NameScope(path[scopes_.size()]));
      scopes_.back()->EnterWithScope();
    }
  }

  std::string FateOf(size_t index) const {
    const ModelNode& node = graph_.nodes[index];
    if (!node.is_live) return "unused";
    if (node.is_in_weights) return "folded into the weights";
    return outputs_.empty() ? "" : calls_.FateOf(index);
  }

  // Constants and arithmetic on shapes do no work in a step, and would bury the layers. They are
  // put together in a scope of their own. While a size has no value, that is told from the graph
  // alone.
  bool IsFolded(size_t index) const {
    const ModelNode& node = graph_.nodes[index];
    const bool awaits_sizes = node.needs_no_values && node.results.empty() && !is_blocked_;
    return (node.is_constant || awaits_sizes) && node.blockers.empty() && !calls_.HasCalls(index);
  }

  // Such as "MatMul+Add [1, 128, 384] → [1, 128, 1536]", and then " in
  // encoder.layer.0.dense/MatMul".
  void Title(const ops::KernelPlan& plan, const ModelNode* node) {
    const std::vector<std::string> parts = ops::KernelCalls::PartsOf(plan, owners_);
    const bool is_step = !plan.loops->name.empty();
    std::string title = fmt::to_string(fmt::join(parts, is_step ? " " : "+"));
    const auto has_bytes = [](const ops::Tensor& factor) { return factor.dtype().bits() == 8; };
    if (plan.loops->terms > 0 && plan.loops.dtype().is_integer() &&
        std::ranges::any_of(plan.loops->inputs, has_bytes))
      title += " int8";
    if (node != nullptr && !is_step &&
        node->input_shape.value_or(plan.result.shape()) != plan.result.shape())
      title += fmt::format(" [{}] →", fmt::join(node->input_shape.value_or(Shape()), ", "));
    title += fmt::format(" [{}]", fmt::join(plan.result.shape(), ", "));
    const std::string layer = node != nullptr ? LayerName(node->scopes) : "";
    titles_[IRBuilder::Current().tree().nodes.size() - 1] = {
        title, node != nullptr
                   ? fmt::format(" in {}{}{}", layer, layer.empty() ? "" : "/", node->short_name)
                   : ""};
  }

  void LinkFusedNodes() {
    for (const auto& [index, position] : positions_) {
      const std::optional<size_t> doer = calls_.FusedInto(index);
      if (doer && positions_.contains(*doer))
        nodes_[position].done_by = nodes_[positions_.at(*doer)].frame;
    }
  }

  void AddNode(size_t index) {
    const ModelNode& node = graph_.nodes[index];
    const onnx::NodeProto& proto = *node.proto;
    std::vector<std::string> arguments(proto.input().begin(), proto.input().end());
    for (const onnx::AttributeProto& attribute : proto.attribute())
      arguments.push_back(AttributeText(attribute));
    auto frame = make_object<OperatorFrameNode>();
    frame->name = node.short_name;
    frame->full_name = NameOf(proto);
    frame->op_type = proto.op_type();
    frame->arguments = fmt::to_string(fmt::join(arguments, ", "));
    frame->results = node.results;
    frame->fate = FateOf(index);
    source_.Line(fmt::format("{}({}) -> {}  # {}", frame->op_type, frame->arguments,
                             fmt::join(proto.output(), ", "), frame->results));
    const With entered{Ref<OperatorFrameNode>(frame)};
    for (const std::string& blocker : node.blockers)
      Block(fmt::format("node {} ({}): {}", NameOf(proto), proto.op_type(), blocker));
    calls_.Emit(index, source_, [&](const ops::KernelPlan& plan) { Title(plan, &node); });
    if (node.is_live && proto.op_type() != "Constant") AddToDataflow(index, frame->origin.frame());
  }

  void AddToDataflow(size_t index, FrameId frame) {
    const ModelNode& read = graph_.nodes[index];
    positions_[index] = nodes_.size();
    const onnx::NodeProto& proto = *read.proto;
    DataflowNode& node = nodes_.emplace_back(frame, NameOf(proto), proto.op_type());
    node.index = read.index;
    node.is_constant = read.is_constant || IsFolded(index);
    node.layer = LayerName(read.scopes);
    node.is_layer_inferred = read.are_scopes_inferred;
    node.flops = read.flops;
    node.caveat = read.caveat;
    for (const std::string& input : proto.input()) {
      const auto found = makers_.find(input);
      if (found == makers_.end()) continue;
      node.inputs.push_back(found->second.first);
      node.input_types.push_back(found->second.second);
    }
    for (int i = 0; i < proto.output_size(); ++i) {
      if (!proto.output(i).empty())
        makers_[node.outputs.emplace_back(proto.output(i))] = {frame, read.output_types[i]};
    }
  }

  const onnx::ModelProto& model_;
  const ModelGraph& graph_;
  std::vector<ops::Tensor> outputs_;
  std::vector<ops::KernelCalls::Owner> owners_;
  std::unordered_map<std::string, int> counts_;  // Of kernels, by the stem of their names.
  ops::KernelCalls calls_;
  std::vector<DataflowNode> nodes_;
  bool is_blocked_ =
      std::ranges::any_of(graph_.nodes, [](const ModelNode& one) { return !one.blockers.empty(); });
  bool shows_blockers_ = true;
  std::map<size_t, size_t> positions_;  // In `nodes_`, of the graph's.
  std::unordered_map<std::string, std::pair<FrameId, std::string>>
      makers_;  // With the value's type.
  std::map<size_t, std::pair<std::string, std::string>>
      titles_;  // By the call's place in the tree.
  std::vector<Ref<NameScopeFrameNode>> scopes_;
  ops::SourceWriter source_;
};

}  // namespace

Program BuildFrames(const onnx::ModelProto& model, const ModelGraph& graph, bool with_kernels,
                    const Bindings& bindings) {
  return FrameBuilder(model, graph, with_kernels && bindings.wants_kernels).Build(bindings);
}

}  // namespace loopscope::inline frontend::onnx_model
