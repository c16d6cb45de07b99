#pragma once

#include <string>
#include <string_view>

#include "frontend/tvmscript/value.h"

// Python's operators. Between Python's own numbers they give a number; otherwise they give IR.

namespace loopscope::inline frontend::tvmscript {

Value NumberValue(std::string literal);
Value ApplyUnary(std::string_view symbol, const Value& operand);
Value ApplyBinary(std::string_view symbol, const Value& left, const Value& right);

/// `op` as IR. In a shift or a bitwise operation a bare integer takes the other side's type, as in
/// TVM, so that `(x << 4) >> 4` extends the sign of an int8's low half.
PrimExpr BinaryOfValues(BinaryOp op, const Value& left, const Value& right);

/// Reads what Python's `float` reads: "1.5", "-inf", "nan".
double ParseReal(std::string_view text);

}  // namespace loopscope::inline frontend::tvmscript
