#pragma once

#include "frontend/program.h"
#include "record/record.h"
#include "support/json.h"

namespace loopscope::gui {

Json LaunchesJson(const KernelRecord& kernel);

/// Each kernel as CUDA C and PTX, or why it cannot be.
Json CudaJson(const Program& program, const CompiledAhead& compiled);

void PrintCuda(const CompiledAhead& compiled);

}  // namespace loopscope::gui
