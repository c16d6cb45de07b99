#include "vm/placement.h"

#include "passes/kernel_traits.h"

namespace loopscope {
namespace {

std::optional<std::string> WhyNot(Backend& backend, const PrimFunc& kernel,
                                  const KernelTraits& traits) {
  BackendConfig& config = backend.config();
  if (traits.uses_float16 && !config.supportFP16()) return "it does not support float16";
  if (traits.has_dynamic_shape && !config.supportDynamicTensor())
    return "it does not support shapes known only at run time";
  if (traits.is_layout_change && !config.supportPermutation())
    return "it does not support layout changes";
  return backend.Refusal(kernel);
}

}  // namespace

Placement PlaceKernel(const PrimFunc& kernel, std::span<const BackendStatus> candidates) {
  const KernelTraits traits = AnalyseKernel(kernel);
  std::string reasons;
  for (const auto& [id, backend, unavailable] : candidates) {
    const std::optional<std::string> reason =
        backend != nullptr ? WhyNot(*backend, kernel, traits) : "it is not available";
    if (!reason) return {backend, reasons};
    reasons += fmt::format("{}not on {}, as {}", reasons.empty() ? "" : "; ", id, *reason);
  }
  throw InputError(kernel->origin.position, "no backend can run {}: {}", kernel->name, reasons);
}

}  // namespace loopscope
