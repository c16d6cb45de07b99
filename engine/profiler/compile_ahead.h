#pragma once

#include "backend/loader.h"
#include "frontend/program.h"
#include "record/record.h"
#include "support/progress.h"

namespace loopscope::inline profiler {

/// Compiles each kernel of `program` for a GPU such as "sm_90", which need not be here. What
/// cannot be compiled is a blocker of its kernel alone. Those that only pack weights are left out.
CompiledAhead CompileAhead(const Program& program, const std::string& architecture,
                           BackendLoader& backends, const Progress& progress = {});

}  // namespace loopscope::inline profiler
