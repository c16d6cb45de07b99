#pragma once

#include <string_view>

#include "runtime/data_type.h"

namespace loopscope::ops {

/// An instruction that multiplies a few neighbouring integers in each lane, and adds them in int32.
struct DotInstruction {
  std::string_view name;  ///< LLVM's.
  int64_t lanes = 0;
  int64_t terms = 0;  ///< In each lane.
  DataType input;     ///< In which a uint8 input must be stored. Weights are int8.
};

/// The best that this processor has, of those that never saturate; or null.
const DotInstruction* HostDotInstruction();

}  // namespace loopscope::ops
