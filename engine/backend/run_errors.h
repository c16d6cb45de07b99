#pragma once

#include <cstdint>
#include <string>

#include "ir/stmt.h"

// How a kernel fails. Every backend words it the same way.

namespace loopscope {

/// `axis` may be `CheckNode::kWholeStorage`.
inline Error OutOfBounds(const std::string& buffer, int axis, int64_t index, int64_t extent,
                         SourcePosition position) {
  if (axis == CheckNode::kWholeStorage) {
    return RunError(position,
                    "out-of-bounds access to {}: element {} is outside its memory, which holds {}",
                    buffer, index, extent);
  }
  return RunError(position,
                  "out-of-bounds access to {}: index {} is outside [0, {}) in dimension {}", buffer,
                  index, extent, axis);
}

inline Error DivisionByZero(SourcePosition position) {
  return RunError(position, "integer division by zero");
}

inline Error AssertionFailed(const AssertStmtNode& assertion) {
  return RunError(assertion.origin.position, "assertion failed{}{}",
                  assertion.message.empty() ? "" : ": ", assertion.message);
}

}  // namespace loopscope
