#include "profiler/result_names.h"

#include <map>

#include "ir/visit.h"
#include "passes/kernel_traits.h"

namespace loopscope::inline profiler {
namespace {

using BoundValues = std::map<const GraphVarNode*, GraphExpr>;

// A variable that is bound to a tuple of others has their names. The items of any other tuple `t`
// are `t.0`, `t.1` and so on, as those of a parameter are.
void AddResultNames(const GraphExpr& value, const BoundValues& bound,
                    std::vector<std::string>& names) {
  if (const auto* tuple = value.As<TupleNode>()) {
    for (const GraphExpr& field : tuple->fields) AddResultNames(field, bound, names);
    return;
  }
  const auto* var = value.As<GraphVarNode>();
  if (var == nullptr) return void(names.emplace_back());
  if (const auto found = bound.find(var);
      found != bound.end() && found->second.As<TupleNode>() != nullptr)
    return AddResultNames(found->second, bound, names);
  const auto* type = var->type.As<TupleTypeNode>();
  if (type == nullptr) return names.push_back(var->name);
  for (size_t item = 0; item < type->fields.size(); ++item)
    names.push_back(fmt::format("{}.{}", var->name, item));
}

}  // namespace

std::vector<std::string> ResultNames(const Program& program, const Entry& entry) {
  std::vector<std::string> names;
  if (const auto* graph = entry.function.As<GraphFuncNode>()) {
    if (program.is_model) return program.output_names;
    BoundValues bound;
    WalkBindings(graph->body,
                 [&](const Binding& binding) { bound[binding->var.get()] = binding->value; });
    AddResultNames(graph->body->result, bound, names);
    return names;
  }
  const auto kernel = Downcast<PrimFunc>(entry.function);
  const KernelTraits traits = AnalyseKernel(kernel);
  for (size_t index = 0; index < kernel->params.size(); ++index) {
    if (traits.params[index].written) names.push_back(kernel->params[index]->name());
  }
  return names;
}

}  // namespace loopscope::inline profiler
