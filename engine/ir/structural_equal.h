#pragma once

#include <optional>
#include <string>

#include "object/ref.h"

namespace loopscope::inline ir {

/// Compares two pieces of IR by reflection, up to the names of variables and buffers and to
/// source positions. Returns the path to the first difference, or nothing if they are the same.
std::optional<std::string> FirstDifference(const ObjectRef& a, const ObjectRef& b);

}  // namespace loopscope::inline ir
