#include "ops/schedule.h"

#include "ops/kernel_builder.h"

namespace loopscope::ops {
namespace {

// Brief text leaves out the types of integers, which matter here.
void AppendKey(const PrimExpr& expr, std::string& key) {
  key += BriefText(expr);
  WalkNodes<IntImmNode>(expr, [&](const IntImmNode& number) {
    key += static_cast<char>(number.dtype.bits() + (number.dtype.is_signed() ? 1 : 0));
  });
}

}  // namespace

void BuildKernel(const KernelPlan& plan, const std::string& name, SourceWriter& source,
                 Target target) {
  if (plan.result->is_constant) target = Target::kCpu;  // Weights are always packed on the host.
  if (plan.loops->procedure) return BuildProcedureKernel(plan, name, source, target);
  (target == Target::kGpu ? BuildGpuKernel : BuildCpuKernel)(plan, name, source);
}

std::string KernelKey(const KernelPlan& plan) {
  const TensorNode& loops = *plan.loops.get();
  if (loops.procedure) return fmt::to_string(fmt::ptr(&loops));
  Placer placer(plan);
  placer.accumulated = MakeVar("tile", loops.dtype);
  for (size_t i = 0; const Var& var : Joined(loops.vars, loops.reduced_vars))
    placer.Set(var, MakeVar(fmt::format("i{}", i++), var->dtype));
  std::string key =
      fmt::format("{} {} {} {}", static_cast<int>(loops.reducer), plan.result->is_constant,
                  fmt::join(loops.order, ","), fmt::join(loops.reduced_shape, ","));
  for (const Buffer& buffer : placer.buffers) key += BriefText(buffer);
  AppendKey(placer.RewriteExpr(plan.body), key);
  if (plan.epilogue) AppendKey(placer.RewriteExpr(plan.epilogue), key);
  if (plan.library_form) key += ToString(plan.library_form->primitive);
  return key;
}

Array<PrimExpr> StoredExtents(const Tensor& tensor) {
  Array<PrimExpr> extents;
  for (const int64_t axis : tensor->order) extents.push_back(IntImm(tensor.shape()[axis]));
  return extents;
}

}  // namespace loopscope::ops
