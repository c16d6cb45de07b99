#pragma once

#include "frontend/program.h"

namespace loopscope::schedule {

/// One kernel of a program, as a script of its own that can be run, edited and scheduled. It is
/// named by its own name or by the title of a call. If there is no such kernel, the error lists
/// them.
std::string ExtractKernel(const Program& program, const std::string& kernel_or_call);

}  // namespace loopscope::schedule
