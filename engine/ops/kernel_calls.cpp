#include "ops/kernel_calls.h"

#include "builder/relax.h"
#include "ops/formula.h"
#include "ops/schedule.h"

namespace loopscope::ops {
namespace {

// The error of a failed bounds check names the buffer. So a buffer that a node indexes with data is
// named after that node, as in "Gather:/embed/Gather.data", and the kernel serves no other node.
void NameIndexedInputs(KernelPlan& plan, const std::vector<KernelCalls::Owner>& owners) {
  std::map<std::string, int> counts;
  for (const Tensor& input : plan.inputs) {
    const auto indexers = plan.indexers.find(input.get());
    if (indexers == plan.indexers.end()) continue;
    std::vector<std::string> nodes;
    for (const size_t owner : indexers->second)
      nodes.push_back(owners[owner].op + ":" + owners[owner].name);
    const std::string name = fmt::format("{}.data", fmt::join(nodes, "|"));
    const int count = ++counts[name];
    plan.input_names[input.get()] = count == 1 ? name : fmt::format("{}{}", name, count);
  }
}

}  // namespace

std::vector<std::string> KernelCalls::PartsOf(const KernelPlan& plan,
                                              const std::vector<Owner>& owners) {
  constexpr int64_t kMaxNamed = 4;
  if (!plan.loops->name.empty()) return {owners[plan.loops->owner].op, plan.loops->name};
  std::vector<std::string> names;
  for (const size_t owner : plan.owners) {
    if (plan.loops->reducer == Reducer::kNone || owner >= plan.loops->owner)
      names.push_back(owners[owner].op);
  }
  return Part(names, 0, kMaxNamed);
}

KernelCalls::KernelCalls(const Graph& graph, const std::vector<Tensor>& outputs,
                         const std::vector<Owner>& owners, const Namer& name)
    : plans_(PlanKernels(graph, outputs)), calls_(owners.size()), fused_into_(owners.size()) {
  std::unordered_map<std::string, std::string> by_key;
  for (KernelPlan& plan : plans_) {
    NameIndexedInputs(plan, owners);
    const std::string stem = fmt::to_string(fmt::join(PartsOf(plan, owners), "_"));
    std::string& kernel = by_key[stem + KernelKey(plan)];
    if (kernel.empty()) {
      kernel = name(stem);
      distinct_.push_back(kernels_.size());
    }
    calls_[plan.loops->owner].push_back(kernels_.size());
    for (const size_t owner : plan.owners) fused_into_[owner] = kernels_.size();
    kernels_.push_back(kernel);
  }
}

GraphExpr KernelCalls::ValueOf(const Tensor& tensor) const {
  if (const auto found = values_.find(tensor.get()); found != values_.end()) return found->second;
  return tensor->value ? Constant(tensor->value) : nullptr;
}

std::string KernelCalls::FateOf(size_t owner) const {
  if (!calls_[owner].empty()) return "";
  const std::optional<size_t>& plan = fused_into_[owner];
  return plan ? "in " + kernels_[*plan] : "no work at run time";
}

std::optional<size_t> KernelCalls::FusedInto(size_t owner) const {
  const std::optional<size_t>& plan = fused_into_[owner];
  return plan && calls_[owner].empty() ? std::optional(plans_[*plan].loops->owner) : std::nullopt;
}

void KernelCalls::Emit(size_t owner, SourceWriter& source,
                       const std::function<void(const KernelPlan&)>& after) {
  const auto values_of = [this](const std::vector<Tensor>& tensors) {
    Array<GraphExpr> values;
    for (const Tensor& tensor : tensors) values.push_back(ValueOf(tensor));
    return values;
  };
  for (const size_t index : calls_[owner]) {
    const KernelPlan& plan = plans_[index];
    const std::string name = fmt::format("t{}", index);
    source.Line(fmt::format("{} = {}(...){}", name, kernels_[index],
                            plan.result->is_constant ? "  # Once, in the first run." : ""));
    const auto call = make_object<GraphCallNode>();
    call->callee = kernels_[index];
    call->is_operator = true;
    call->args = values_of(plan.inputs);
    call->out_type = TensorType(StoredExtents(plan.result), plan.result.dtype());
    if (plan.library_form) {
      call->primitive = std::make_shared<Primitive>(plan.library_form->primitive);
      call->primitive_args = values_of(plan.library_form->operands);
    }
    Bind(plan.result, relax::Emit(name, call));
    if (after) after(plan);
  }
}

void KernelCalls::BuildKernels(SourceWriter& source, Target target,
                               const std::function<void(size_t)>& before) const {
  for (const size_t index : distinct_) {
    if (before) before(plans_[index].loops->owner);
    BuildKernel(plans_[index], kernels_[index], source, target);
  }
}

}  // namespace loopscope::ops
