#include "builder/relax_frames.h"

#include "builder/module_frame.h"
#include "ir/make_expr.h"
#include "ir/printer/script.h"

namespace loopscope::inline builder {
namespace {

GraphIfFrameNode& EnclosingGraphIf() {
  auto* frame = IRBuilder::Current().Top<GraphIfFrameNode>();
  if (frame == nullptr) throw InputError("a branch must be directly inside R.If");
  return *frame;
}

}  // namespace

void AddBinding(GraphVar var, GraphExpr value, Origin origin) {
  auto binding = make_object<BindingNode>();
  binding->var = std::move(var);
  binding->value = std::move(value);
  binding->origin = std::move(origin);
  IRBuilderFrame owner;
  for (const IRBuilderFrame& frame : IRBuilder::Current().frames()) {
    if (frame.As<NameScopeFrameNode>() == nullptr) owner = frame;
  }
  if (auto* dataflow = owner.As<DataflowFrameNode>()) {
    dataflow->bindings.push_back(binding);
  } else if (auto* body = owner.As<SeqExprFrameNode>()) {
    body->open_bindings.push_back(binding);
  } else {
    throw InputError("a binding must be inside an R.function");
  }
}

void SeqExprFrameNode::CloseOpenBlock() {
  if (open_bindings.empty()) return;
  auto block = make_object<BindingBlockNode>();
  block->bindings = std::exchange(open_bindings, {});
  binding_blocks.push_back(block);
}

SeqExpr SeqExprFrameNode::MakeBody(const GraphExpr& result) {
  CloseOpenBlock();
  auto body = make_object<SeqExprNode>();
  body->blocks = binding_blocks;
  body->result = result;
  return body;
}

SeqExpr SeqExprFrameNode::ExitBranch() {
  IRBuilderFrameNode::ExitWithScope();
  if (open_bindings.empty())
    throw InputError(origin.position, "a branch must end with an assignment");
  return MakeBody(open_bindings.back()->var);
}

void GraphFunctionFrameNode::ExitWithScope() {
  IRBuilderFrameNode::ExitWithScope();
  if (!output) throw InputError(origin.position, "the function {} returns nothing", name);
  auto function = make_object<GraphFuncNode>();
  function->params = params;
  function->result_type = result_type;
  function->is_pure = is_pure;
  function->body = MakeBody(output);
  FinishFunction(*function, origin, name, attrs, is_private);
}

void DataflowFrameNode::ExitWithScope() {
  IRBuilderFrameNode::ExitWithScope();
  if (bindings.empty()) return;
  auto block = make_object<BindingBlockNode>();
  block->bindings = bindings;
  block->is_dataflow = true;
  block->outputs = output_vars;
  auto* body = IRBuilder::Current().Top<SeqExprFrameNode>();
  body->CloseOpenBlock();
  body->binding_blocks.push_back(block);
}

void GraphIfFrameNode::ExitWithScope() {
  IRBuilderFrameNode::ExitWithScope();
  if (!then_expr || !else_expr)
    throw InputError(origin.position, "a conditional needs both branches");
  const auto result = Downcast<GraphVar>(then_expr->result);
  if (result->name != Downcast<GraphVar>(else_expr->result)->name) {
    throw InputError(origin.position, "both branches must end by assigning the same name");
  }
  auto branch = make_object<GraphIfNode>();
  branch->condition = condition;
  branch->then_branch = then_expr;
  branch->else_branch = else_expr;
  const auto* first = result->type.As<TensorTypeNode>();
  const auto* second = Downcast<GraphVar>(else_expr->result)->type.As<TensorTypeNode>();
  const bool agree = first != nullptr && second != nullptr && first->dtype == second->dtype &&
                     std::ranges::equal(first->shape, second->shape, SameInteger);
  var = MakeGraphVar(result->name, agree ? result->type : nullptr);
  AddBinding(var, branch, origin);
}

std::string OperatorFrameNode::Label() const {
  return (name.starts_with(op_type) ? name : op_type + " " + name) +
         (fate.empty() ? "" : " (" + fate + ")");
}

std::string GraphIfFrameNode::Label() const { return "if " + BriefText(condition); }

void GraphThenFrameNode::ExitWithScope() {
  const SeqExpr body = ExitBranch();
  EnclosingGraphIf().then_expr = body;
}

void GraphElseFrameNode::ExitWithScope() {
  const SeqExpr body = ExitBranch();
  EnclosingGraphIf().else_expr = body;
}

}  // namespace loopscope::inline builder
