#pragma once

#include "frontend/program.h"

namespace loopscope::schedule {

/// One kernel of a program, as a script of its own that can be run, edited and scheduled. `name` is
/// the kernel's. If there is no such kernel, the error lists them.
std::string ExtractKernel(const Program& program, const std::string& name);

}  // namespace loopscope::schedule
