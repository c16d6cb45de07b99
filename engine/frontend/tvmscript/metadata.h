#pragma once

#include <string_view>

#include "frontend/tvmscript/value.h"

namespace loopscope::inline frontend::tvmscript {

/// The table that `tvm.ir.load_json` makes of a printed script's metadata: for each type, a list.
/// Tensors become constants, and whatever else it holds needs Python.
Dict ReadMetadata(std::string_view json);

}  // namespace loopscope::inline frontend::tvmscript
