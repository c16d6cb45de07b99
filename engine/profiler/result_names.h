#pragma once

#include <string>
#include <vector>

#include "frontend/program.h"

namespace loopscope::inline profiler {

/// The names of a run's results, in their order: a model's outputs, the variables that a graph
/// function returns, or the buffers that a kernel writes. A result without a name has an empty one.
std::vector<std::string> ResultNames(const Program& program, const Entry& entry);

}  // namespace loopscope::inline profiler
