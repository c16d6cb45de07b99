#pragma once

#include <vector>

#include "object/ref.h"
#include "record/program_record.h"

namespace loopscope::inline profiler {

inline constexpr int64_t kMaxInspectedValues = 1024;

/// The fields of any object, found by reflection, a few levels deep. Long arrays and large
/// tensors are cut short, and say so.
std::vector<Property> Inspect(const ObjectRef& object, int64_t most_values = kMaxInspectedValues);

}  // namespace loopscope::inline profiler
