#pragma once

#include <string>
#include <vector>

#include "ir/module.h"

namespace loopscope::inline passes {

struct ThreadHazard {
  Origin origin;
  std::string message;
};

/// Where running a GPU's threads one after another, as plain loops, could change the result.
///
/// It does not in what TVM's schedules make: their `local` buffers have an element for each thread,
/// and a cooperative load is merely repeated. It does if threads exchange values through `shared`
/// memory within one loop, or keep different values at one `local` address from loop to loop.
std::vector<ThreadHazard> FindThreadHazards(const PrimFunc& kernel);

}  // namespace loopscope::inline passes
