#pragma once

#include <string_view>

#include "ir/expr.h"

namespace loopscope::ops {

/// An instruction that multiplies a few neighbouring integers in each lane, and adds them in int32.
struct DotInstruction {
  std::string_view name;  ///< LLVM's.
  int64_t lanes = 0;
  int64_t terms = 0;   ///< In each lane.
  int input_bits = 8;  ///< In which an 8-bit input must be stored.

  /// `sum` plus the products. `input` is a vector of words, and `weights` one of bytes. If those
  /// are signed, the input is unsigned, and the other way round.
  PrimExpr Apply(const PrimExpr& sum, const PrimExpr& input, const PrimExpr& weights) const;
  DataType StoredType(DataType input) const { return input_bits == 8 ? input : DataType::Int(16); }
};

/// The best that this processor has, of those that never saturate; or null.
const DotInstruction* HostDotInstruction();

}  // namespace loopscope::ops
