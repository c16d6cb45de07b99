#include "frontend/onnx/model_frames.h"

#include <unordered_map>

#include "builder/module_frame.h"
#include "builder/relax.h"
#include "builder/tir.h"
#include "ops/formula.h"
#include "ops/schedule.h"
#include "support/text.h"

namespace loopscope::onnx_model {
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

// Exporters join the names of modules with slashes, and end with the operator's own.
std::vector<std::string> PathOf(const std::string& name) {
  constexpr size_t kDeepest = 32;
  std::vector<std::string> parts(1);
  for (const char c : name) {
    if (c != '/' || parts.size() > kDeepest) {
      parts.back() += c;
    } else if (!parts.back().empty()) {
      parts.emplace_back();
    }
  }
  return parts;
}

class FrameBuilder {
 public:
  FrameBuilder(const onnx::ModelProto& model, const ModelGraph& graph)
      : model_(model),
        graph_(graph),
        plans_(ops::PlanKernels(ops::Graph::Current(), graph.outputs)),
        fused_into_(graph.nodes.size() + 1) {}

  Program Build() {
    const IRBuilder builder;
    source_.Line(fmt::format("class Model:  # From {} {}, opset {}. Loopscope wrote this text.",
                             model_.producer_name(), model_.producer_version(), graph_.opset));
    {
      const With module(Ref<IRModuleFrameNode>(make_object<IRModuleFrameNode>("Model")));
      const std::vector<size_t> distinct = NameKernels();
      BuildMain();
      for (const size_t plan : distinct) ops::BuildKernel(plans_[plan], kernels_[plan], source_);
    }
    Program program{.tree = builder.tree(), .roots = builder.results(), .is_model = true};
    program.source = source_.Finish(program.tree);
    return program;
  }

 private:
  std::string OperatorOf(size_t node) const {
    return node < graph_.nodes.size() ? graph_.nodes[node].proto->op_type() : "Output";
  }

  // A step of an operator is named after that, and a kernel that does the work of several after
  // them.
  std::string StemOf(const ops::KernelPlan& plan) const {
    constexpr int64_t kMostNamed = 4;
    if (!plan.loops->name.empty()) return OperatorOf(plan.loops->owner) + "_" + plan.loops->name;
    std::vector<std::string> names;
    for (const size_t owner : plan.owners) {
      if (plan.loops->reducer == ops::Reducer::kNone || owner >= plan.loops->owner)
        names.push_back(OperatorOf(owner));
    }
    return fmt::to_string(fmt::join(ops::Part(names, 0, kMostNamed), "_"));
  }

  // Returns the first plan of each kernel.
  std::vector<size_t> NameKernels() {
    std::vector<size_t> distinct;
    std::unordered_map<std::string, std::string> by_key;
    std::unordered_map<std::string, int> counts;
    for (const ops::KernelPlan& plan : plans_) {
      const std::string stem = StemOf(plan);
      std::string& name = by_key[stem + ops::KernelKey(plan)];
      if (name.empty()) {
        name = fmt::format("{}_{}", stem, ++counts[stem]);
        distinct.push_back(kernels_.size());
      }
      kernels_.push_back(name);
      for (const size_t owner : plan.owners) fused_into_[owner] = name;
    }
    return distinct;
  }

  void BuildMain() {
    std::vector<std::string> parameters;
    parameters.reserve(graph_.inputs.size());
    for (const ModelInput& input : graph_.inputs)
      parameters.push_back(input.type ? input.name + ": " + BriefText(input.type) : input.name);
    source_.Line(fmt::format("def main({}):", fmt::join(parameters, ", ")));
    const With main(relax::Function("main"));
    for (const ModelInput& input : graph_.inputs)
      values_[input.tensor.get()] = relax::Arg(input.name, input.type);
    for (const std::string& blocker : graph_.blockers) Block(blocker);
    AddWeights();
    for (size_t node = 0; node < graph_.nodes.size(); ++node) AddNode(node);
    EnterScopes({});
    AddCalls(graph_.nodes.size());
    Array<GraphExpr> results;
    for (const ops::Tensor& output : graph_.outputs) results.push_back(ValueOf(output));
    relax::Return(results.size() == 1 ? results[0] : Tuple(results));
  }

  void Block(const std::string& reason) {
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
      values_[weight.get()] = var;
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
    if (graph_.outputs.empty() || HasCall(index)) return "";
    return fused_into_[index].empty() ? "no work at run time" : "in " + fused_into_[index];
  }

  void AddNode(size_t index) {
    const ModelNode& node = graph_.nodes[index];
    const onnx::NodeProto& proto = *node.proto;
    const std::vector<std::string> path = PathOf(NameOf(proto));
    EnterScopes(ops::Part(path, 0, std::ssize(path) - 1));
    std::vector<std::string> arguments(proto.input().begin(), proto.input().end());
    for (const onnx::AttributeProto& attribute : proto.attribute())
      arguments.push_back(AttributeText(attribute));
    auto frame = make_object<OperatorFrameNode>();
    frame->name = path.back();
    frame->full_name = NameOf(proto);
    frame->op_type = proto.op_type();
    frame->arguments = fmt::to_string(fmt::join(arguments, ", "));
    frame->results = node.results;
    frame->fate = FateOf(index);
    source_.Line(fmt::format("{}({}) -> {}  # {}", frame->op_type, frame->arguments,
                             fmt::join(proto.output(), ", "), frame->results));
    const With entered{Ref<OperatorFrameNode>(frame)};
    if (!node.blocker.empty())
      Block(fmt::format("node {} ({}): {}", NameOf(proto), proto.op_type(), node.blocker));
    AddCalls(index);
  }

  bool HasCall(size_t node) const {
    return next_plan_ < plans_.size() && plans_[next_plan_].loops->owner == node;
  }

  void AddCalls(size_t node) {
    for (; HasCall(node); ++next_plan_) {
      const ops::KernelPlan& plan = plans_[next_plan_];
      Array<GraphExpr> args;
      for (const ops::Tensor& input : plan.inputs) args.push_back(ValueOf(input));
      const std::string name = fmt::format("t{}", next_plan_);
      source_.Line(fmt::format("{} = {}(...){}", name, kernels_[next_plan_],
                               plan.result->is_constant ? "  # Once, before the first run." : ""));
      values_[plan.result.get()] = relax::Emit(
          name, relax::CallTir(kernels_[next_plan_], args,
                               TensorType(ops::StoredExtents(plan.result), plan.result.dtype())));
    }
  }

  GraphExpr ValueOf(const ops::Tensor& tensor) const {
    const auto found = values_.find(tensor.get());
    return found != values_.end() ? found->second : Constant(tensor->value);
  }

  const onnx::ModelProto& model_;
  const ModelGraph& graph_;
  std::vector<ops::KernelPlan> plans_;
  std::vector<std::string> kernels_;     // By plan.
  std::vector<std::string> fused_into_;  // By node.
  size_t next_plan_ = 0;
  std::unordered_map<const ops::TensorNode*, GraphExpr> values_;
  std::vector<Ref<NameScopeFrameNode>> scopes_;
  ops::SourceWriter source_;
};

}  // namespace

Program BuildFrames(const onnx::ModelProto& model, const ModelGraph& graph) {
  return FrameBuilder(model, graph).Build();
}

}  // namespace loopscope::onnx_model
