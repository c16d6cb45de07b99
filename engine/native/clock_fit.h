#pragma once

#include <optional>
#include <span>

#include "formats/trace_origin.h"

namespace loopscope::native {

struct TimedFunction {
  int64_t wall_time = 0;
  int64_t thread = 0;
  size_t function = 0;
};

struct FittedOrigin {
  int64_t wall_time = 0;
  int64_t error_ns = 0;  ///< How far off another origin may be that fits about as well.
};

/// Finds time 0 of a trace within `bounds`, from the functions in which its threads were sampled.
FittedOrigin FitOrigin(const Trace& trace, OriginBounds bounds,
                       std::span<const TimedFunction> samples);

}  // namespace loopscope::native
