#pragma once

#include <cstdint>
#include <unordered_map>

#include "ir/expr.h"

namespace loopscope::inline ir {

/// What `op` means on two integers of type `type`. Overflow wraps, and a shift count is taken
/// modulo the width. The caller rules out a zero divisor.
int64_t ApplyToIntegers(BinaryOp op, int64_t a, int64_t b, DataType type);

using SizeBindings = std::unordered_map<const VarNode*, int64_t>;

/// The value of a size such as `n * 2 + 1`. An unbound variable is an input error.
int64_t EvaluateSize(const PrimExpr& size, const SizeBindings& bindings);

}  // namespace loopscope::inline ir
