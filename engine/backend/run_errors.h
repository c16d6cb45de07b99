#pragma once

#include <cstdint>
#include <string>

#include "ir/stmt.h"

// How a kernel fails. Every backend words it the same way.

namespace loopscope::inline backend {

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

/// Of compiled code, where `site` is a check or an assertion. `index` and `extent` are those of an
/// access.
inline Error FailureOf(const ObjectRef& site, int64_t index, int64_t extent) {
  const auto* check = site.As<CheckNode>();
  if (check == nullptr) return AssertionFailed(*site.As<AssertStmtNode>());
  return check->limit ? OutOfBounds(check->buffer, check->axis, index, extent, check->position)
                      : DivisionByZero(check->position);
}

}  // namespace loopscope::inline backend
