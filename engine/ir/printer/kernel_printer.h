#pragma once

#include "ir/printer/script.h"
#include "ir/printer/script_writer.h"

namespace loopscope::inline ir {

/// Writes a loop-level function with its decorator.
void PrintKernel(const PrimFuncNode& function, Dialect dialect, ScriptWriter& writer);

}  // namespace loopscope::inline ir
