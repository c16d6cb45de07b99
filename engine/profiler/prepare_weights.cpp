#include "profiler/prepare_weights.h"

#include <unordered_map>

#include "ops/schedule.h"

namespace loopscope {

Entry PrepareWeights(const Entry& entry,
                     const std::function<PackedFunc(const PrimFunc&)>& compile) {
  const auto* graph = entry.function.As<GraphFuncNode>();
  if (graph == nullptr || graph->body->blocks.size() != 1) return entry;
  std::unordered_map<const Object*, NDArray> constants;
  std::unordered_map<std::string, PackedFunc> kernels;
  const auto value_of = [&](const GraphExpr& expr) {
    const auto* constant = expr.As<ConstantNode>();
    return constant != nullptr ? constant->data : constants[expr.get()];
  };
  auto block = make_object<BindingBlockNode>(*graph->body->blocks[0]);
  for (size_t i = 0; i < block->bindings.size(); ++i) {
    auto binding = make_object<BindingNode>(*block->bindings[i]);
    constants[binding->var.get()] = value_of(binding->value);
    const auto* call = binding->value.As<GraphCallNode>();
    const auto* type = call != nullptr ? call->out_type.As<TensorTypeNode>() : nullptr;
    const BaseFunc callee = type != nullptr ? entry.module->Find(call->callee) : nullptr;
    if (!callee || !callee->attrs.Get(ops::kPreparesWeights) ||
        !std::ranges::all_of(
            call->args, [&](const GraphExpr& arg) { return static_cast<bool>(value_of(arg)); }))
      continue;
    Shape shape;
    for (const PrimExpr& extent : type->shape) shape.push_back(ConstantInt(extent).value_or(0));
    const NDArray result = constants[binding->var.get()] =
        make_object<NDArrayNode>(shape, type->dtype);
    std::vector<PackedValue> args;
    for (const GraphExpr& arg : call->args) args.emplace_back(value_of(arg));
    args.emplace_back(result);
    PackedFunc& kernel = kernels[callee->name];
    if (!kernel) kernel = compile(Downcast<PrimFunc>(callee));
    RetValue ignored;
    kernel.CallPacked(args, &ignored);
    binding->value = Constant(result);
    block->bindings.Set(i, binding);
  }
  auto body = make_object<SeqExprNode>(*graph->body);
  body->blocks = {block};
  auto function = make_object<GraphFuncNode>(*graph);
  function->body = body;
  return {entry.name, entry.module, function};
}

}  // namespace loopscope
