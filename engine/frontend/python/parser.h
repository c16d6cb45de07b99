#pragma once

#include <string_view>

#include "frontend/python/syntax_tree.h"

namespace loopscope::inline frontend::python {

/// Parses a normalised Python file. A syntax error is an input error with its line and column.
Suite ParseFile(std::string_view source);

/// Parses text that holds exactly one expression, such as a quoted size.
Expr ParseExpression(std::string_view source);

}  // namespace loopscope::inline frontend::python
