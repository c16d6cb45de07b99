#pragma once

#include <memory>

#include "backend/backend.h"

namespace loopscope::inline backend {

/// The judge of all other backends: an interpreter that is always present, runs anything that has
/// no blocker, and checks every access.
std::unique_ptr<Backend> MakeReferenceBackend();

}  // namespace loopscope::inline backend
