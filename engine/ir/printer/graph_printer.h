#pragma once

#include <string>

#include "ir/printer/script.h"
#include "ir/printer/script_writer.h"

namespace loopscope::inline ir {

/// Writes a graph function with its decorator. `module_name` is empty outside a module.
void PrintGraph(const GraphFuncNode& function, const std::string& module_name, Dialect dialect,
                ScriptWriter& writer);

}  // namespace loopscope::inline ir
