#pragma once

#include "frontend/tvmscript/evaluator.h"

namespace loopscope::tvmscript {

/// Builds an `@R.function` through the current builder. A value or statement that cannot be
/// understood becomes an unknown leaf, and reading goes on.
void ReadGraph(const python::Statement& function, bool is_private, bool is_pure,
               Evaluator& evaluator);

}  // namespace loopscope::tvmscript
