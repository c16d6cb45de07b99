#pragma once

#include <span>
#include <string>

#include "backend/loader.h"

namespace loopscope {

struct Placement {
  Backend* backend = nullptr;
  /// Why each backend that was preferred to this one was passed over. Empty for the first choice.
  std::string fallback_reason;
};

/// The first of `candidates` that is available, whose flags allow `kernel`, and that does not
/// refuse it.
Placement PlaceKernel(const PrimFunc& kernel, std::span<const BackendStatus> candidates);

}  // namespace loopscope
