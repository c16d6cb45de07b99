#include "vm/placement.h"

namespace loopscope::inline vm {
namespace {

std::optional<std::string> WhyNot(Backend* backend, const PrimFunc& kernel,
                                  const KernelTraits& traits) {
  if (backend == nullptr) return "it is not available";
  const std::optional<std::string> reason = RefusalByFlags(backend->config(), traits);
  return reason ? reason : backend->Refusal(kernel);
}

std::string Reasons(const Backend* chosen, const PrimFunc& kernel,
                    std::span<const BackendStatus> candidates,
                    const std::map<std::string, std::string>& refusals) {
  std::string reasons;
  for (const auto& [id, backend, unavailable, loaded] : candidates) {
    if (backend != nullptr && backend == chosen) break;
    reasons += fmt::format("{}not on {}, as {}", reasons.empty() ? "" : "; ", id,
                           refusals.contains(id)
                               ? refusals.at(id)
                               : WhyNot(backend, kernel, AnalyseKernel(kernel)).value_or(""));
  }
  return reasons;
}

}  // namespace

std::optional<std::string> RefusalByFlags(BackendConfig& config, const KernelTraits& traits) {
  if (traits.uses_float16 && !config.supportFP16()) return "it does not support float16";
  if (traits.has_dynamic_shape && !config.supportDynamicTensor())
    return "it does not support shapes known only at run time";
  if (traits.is_layout_change && !config.supportPermutation()) return std::string(kNoLayoutChanges);
  return std::nullopt;
}

Placement PlaceKernel(const PrimFunc& kernel, std::span<const BackendStatus> candidates) {
  const KernelTraits traits = AnalyseKernel(kernel);
  for (const BackendStatus& candidate : candidates) {
    if (!WhyNot(candidate.backend, kernel, traits))
      return {candidate.backend, Reasons(candidate.backend, kernel, candidates, {})};
  }
  throw InputError(kernel->origin.position, "no backend can run {}: {}", kernel->name,
                   Reasons(nullptr, kernel, candidates, {}));
}

std::string WhyNotEarlier(const Backend& chosen, const PrimFunc& kernel,
                          std::span<const BackendStatus> candidates,
                          const std::map<std::string, std::string>& refusals) {
  return Reasons(&chosen, kernel, candidates, refusals);
}

}  // namespace loopscope::inline vm
