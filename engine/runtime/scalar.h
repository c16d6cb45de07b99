#pragma once

#include <cstdint>

#include "runtime/data_type.h"

// Single elements of any runnable type, widened to int64_t or double. A uint64 keeps its bits.

namespace loopscope::inline runtime {

/// `value` modulo the range of the integer type `type`.
constexpr int64_t WrapInteger(int64_t value, DataType type) {
  const int unused = 64 - type.bits();
  const uint64_t shifted = static_cast<uint64_t>(value) << unused;
  return type.is_signed() ? static_cast<int64_t>(shifted) >> unused
                          : static_cast<int64_t>(shifted >> unused);
}

/// The nearest value that arithmetic in the float type `type` can hold. As in TVM, bfloat16 is
/// computed in float32, and is rounded only when it is stored.
double RoundFloat(double value, DataType type);

int64_t LoadInteger(const void* address, DataType type);
double LoadFloat(const void* address, DataType type);
void StoreInteger(void* address, DataType type, int64_t value);
void StoreFloat(void* address, DataType type, double value);

/// An integer of type `type` as a real number.
constexpr double IntegerToReal(int64_t value, DataType type) {
  return type.is_signed() ? static_cast<double>(value)
                          : static_cast<double>(static_cast<uint64_t>(value));
}

/// Rounds toward zero. What does not fit, NaN included, has no defined result in TIR and gives 0.
int64_t RealToInteger(double value, DataType type);

}  // namespace loopscope::inline runtime
