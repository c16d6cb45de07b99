#pragma once

#include <map>
#include <span>
#include <string>

#include "backend/loader.h"
#include "passes/kernel_traits.h"

namespace loopscope::inline vm {

struct Placement {
  Backend* backend = nullptr;
  /// Why each backend that was preferred to this one was passed over. Empty for the first choice.
  std::string fallback_reason;
  std::string implementation;  ///< Of a library's call.
};

inline constexpr std::string_view kNoLayoutChanges = "it does not support layout changes";

std::optional<std::string> RefusalByFlags(BackendConfig& config, const KernelTraits& traits);

/// The first of `candidates` that is available, whose flags allow `kernel`, and that does not
/// refuse to compile it.
Placement PlaceKernel(const PrimFunc& kernel, std::span<const BackendStatus> candidates);

/// The fallback reason for `chosen`. `refusals` has what libraries said of the kernel's primitive.
std::string WhyNotEarlier(const Backend& chosen, const PrimFunc& kernel,
                          std::span<const BackendStatus> candidates,
                          const std::map<std::string, std::string>& refusals = {});

}  // namespace loopscope::inline vm
