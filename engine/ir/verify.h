#pragma once

#include <optional>
#include <string>

#include "ir/module.h"

namespace loopscope::inline ir {

/// The first fault that makes a kernel ill-formed, or nothing. In a well-formed kernel every
/// variable, pointer and window is used only inside what declares it, no variable is bound inside
/// its own scope, each access has an index for each dimension, and all types agree.
std::optional<std::string> FindMalformation(const PrimFunc& kernel);

}  // namespace loopscope::inline ir
