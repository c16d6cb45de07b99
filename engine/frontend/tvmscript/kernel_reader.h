#pragma once

#include "frontend/tvmscript/evaluator.h"

namespace loopscope::inline frontend::tvmscript {

/// Builds a `@T.prim_func` through the current builder. A statement that cannot be understood
/// becomes an unknown frame, and reading goes on.
void ReadKernel(const python::Statement& function, bool is_private, Evaluator& evaluator);

/// Records the `for` statements in `statement`, which is not being read, as unknown frames.
void RecordUnknownLoops(const python::Statement& statement, const Evaluator& evaluator);

/// Whether `statement` does nothing: `pass` or a docstring.
bool IsInert(const python::Statement& statement);

}  // namespace loopscope::inline frontend::tvmscript
