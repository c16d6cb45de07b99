#pragma once

#include <functional>
#include <string>

#include "frontend/tvmscript/evaluator.h"

namespace loopscope::inline frontend::tvmscript {

/// A TVMScript function that gives a value and builds no statement.
using LibraryFunction = std::function<Value(Arguments&, Evaluator&)>;

/// The function with this canonical name, such as "T.exp" or "R.Tensor", or an empty one.
LibraryFunction FindLibraryFunction(const std::string& name);

}  // namespace loopscope::inline frontend::tvmscript
