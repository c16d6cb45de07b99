#pragma once

#include "frontend/program.h"
#include "frontend/tvmscript/evaluator.h"

namespace loopscope::inline frontend::tvmscript {

/// Builds an `@R.function` through the current builder. A value or statement that cannot be
/// understood becomes an unknown leaf, and reading goes on.
void ReadGraph(const python::Statement& function, bool is_private, bool is_pure,
               const Bindings& bindings, Evaluator& evaluator);

}  // namespace loopscope::inline frontend::tvmscript
