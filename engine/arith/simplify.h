#pragma once

#include "arith/bounds.h"

namespace loopscope::arith {

/// Simplifies integer arithmetic and comparisons. With `o` below 1536 and `i` below 64:
///
///     (o * 64 + i) % 768           becomes    i + o % 12 * 64
///     o // 12 * 768 + o % 12 * 64  becomes    o * 64
///     i < 64                       becomes    True
///
/// A part is rewritten only where `bounds` show that it cannot overflow. Loads, calls and floats
/// are left as they are, with whatever is inside them.
PrimExpr Simplify(const PrimExpr& expr, const Bounds& bounds);

}  // namespace loopscope::arith
