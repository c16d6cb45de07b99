#pragma once

#include "frontend/program.h"
#include "support/json.h"

namespace loopscope {

/// Each kernel of a program as CUDA C and PTX for one architecture, or why it cannot be. No GPU is
/// needed.
Json CudaJson(const Program& program, const std::string& architecture);

void PrintCuda(const Json& kernels);

}  // namespace loopscope
