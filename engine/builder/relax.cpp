#include "builder/relax.h"

#include "support/text.h"

namespace loopscope::inline builder::relax {
namespace {

GraphFunctionFrameNode& OpenGraphFunction(const char* what) {
  auto* function = IRBuilder::Current().Top<GraphFunctionFrameNode>();
  if (function == nullptr) throw InputError("{} must be directly inside an R.function", what);
  return *function;
}

void RequireBody(const char* what) {
  if (IRBuilder::Current().Top<SeqExprFrameNode>() == nullptr) {
    throw InputError("{} must be in an R.function, and not in a dataflow block", what);
  }
}

ObjectPtr<GraphCallNode> MakeGraphCall(std::string callee, Array<GraphExpr> args) {
  auto call = make_object<GraphCallNode>();
  call->callee = std::move(callee);
  call->args = std::move(args);
  return call;
}

}  // namespace

Ref<GraphFunctionFrameNode> Function(std::string name, bool is_private) {
  auto frame = make_object<GraphFunctionFrameNode>();
  frame->name = std::move(name);
  frame->is_private = is_private;
  return frame;
}

GraphVar Arg(std::string name, GraphType type) {
  GraphVar var = MakeGraphVar(std::move(name), std::move(type));
  auto* function = IRBuilder::Current().Innermost<GraphFunctionFrameNode>();
  (function != nullptr ? *function : OpenGraphFunction("a parameter")).params.push_back(var);
  return var;
}

void Return(GraphExpr value) {
  GraphFunctionFrameNode& function = OpenGraphFunction("return");
  if (function.output) throw InputError("the function has returned already");
  function.output = std::move(value);
}

Ref<NameScopeFrameNode> NameScope(std::string name) {
  auto frame = make_object<NameScopeFrameNode>();
  frame->name = std::move(name);
  return frame;
}

Ref<DataflowFrameNode> Dataflow() {
  RequireBody("R.dataflow");
  return make_object<DataflowFrameNode>();
}

void Output(const Array<GraphVar>& vars) {
  auto* block = IRBuilder::Current().Top<DataflowFrameNode>();
  if (block == nullptr) throw InputError("R.output must be inside R.dataflow");
  for (const GraphVar& var : vars) block->output_vars.push_back(var);
}

Ref<GraphIfFrameNode> If(GraphExpr condition) {
  RequireBody("a conditional");
  auto frame = make_object<GraphIfFrameNode>();
  frame->condition = std::move(condition);
  return frame;
}

Ref<GraphThenFrameNode> Then() { return make_object<GraphThenFrameNode>(); }

Ref<GraphElseFrameNode> Else() { return make_object<GraphElseFrameNode>(); }

GraphExpr CallTir(std::string kernel, Array<GraphExpr> args, const GraphType& out_type,
                  Array<PrimExpr> tir_vars) {
  auto call = MakeGraphCall(std::move(kernel), std::move(args));
  call->out_type = out_type;
  call->tir_vars = std::move(tir_vars);
  for (const GraphType& output : call->Outputs()) {
    if (output.As<TensorTypeNode>() == nullptr) {
      throw InputError("each output of R.call_tir must be a tensor with a shape and a dtype");
    }
  }
  return call;
}

GraphExpr CallFunction(std::string function, Array<GraphExpr> args) {
  return MakeGraphCall(std::move(function), std::move(args));
}

GraphVar Emit(const std::string& name, const GraphExpr& value, const GraphType& declared) {
  IRBuilder& builder = IRBuilder::Current();
  Origin origin = builder.StatementOrigin();
  GraphExpr bound = value;
  GraphType type = declared ? declared : TypeOf(value);
  if (const auto* call = value.As<GraphCallNode>()) {
    auto recorded = make_object<GraphCallNode>(*call);
    builder.RecordLeaf(recorded, fmt::format("{} = {}", name, call->callee), recorded->origin);
    origin = recorded->origin;
    bound = recorded;
    if (call->out_type) type = call->out_type;
  } else if (const auto* op = value.As<OperatorCallNode>()) {
    auto recorded = make_object<OperatorCallNode>(*op);
    builder.RecordLeaf(recorded, fmt::format("{} = {}", name, op->op), recorded->origin);
    origin = recorded->origin;
    bound = recorded;
  } else if (value.As<ConstantNode>() != nullptr) {
    builder.RecordLeaf(value, name + " = const", origin);
  }
  GraphVar var = MakeGraphVar(name, type);
  AddBinding(var, bound, origin);
  return var;
}

GraphExpr UnknownExpression(std::string text, std::string reason, bool is_statement) {
  auto unknown = make_object<UnknownGraphExprNode>();
  unknown->text = std::move(text);
  unknown->reason = std::move(reason);
  unknown->is_statement = is_statement;
  IRBuilder::Current().RecordLeaf(unknown, Abbreviate(unknown->text, 60), unknown->origin);
  return unknown;
}

}  // namespace loopscope::inline builder::relax
