#pragma once

#include <filesystem>
#include <string>

#include "frontend/program.h"
#include "support/program_files.h"

namespace loopscope::inline frontend {

/// Fails only if the file does not parse. What depends on a size that is not bound has no kernel.
/// Large weights are read when they are needed. With `bytes`, the path is only a name.
Program ReadOnnxModel(const std::string& path, const Bindings& bindings = {.is_for_run = false},
                      std::string_view bytes = {});

/// The model's file, with the nodes and names that `program` has in place of its local functions.
std::string WithFunctionsInlined(const Program& program);

}  // namespace loopscope::inline frontend
