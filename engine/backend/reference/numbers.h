#pragma once

#include <cstdint>

#include "ir/expr.h"

// The meaning of each operation on single values.

namespace loopscope::inline backend::reference {

/// A value of any scalar type. The expression's type says which member counts.
struct Number {
  int64_t integer = 0;
  double real = 0;
};

/// `type` is that of the operands. The caller rules out an integer division by zero.
Number ApplyBinary(BinaryOp op, Number a, Number b, DataType type);

/// Any intrinsic that evaluates all of its one or two arguments, whose type is `from`.
Number ApplyIntrinsic(Intrinsic op, Number a, Number b, DataType from, DataType to);

Number ApplyCast(Number value, DataType from, DataType to);

Number LoadNumber(const void* address, DataType type);
void StoreNumber(void* address, DataType type, Number value);

}  // namespace loopscope::inline backend::reference
