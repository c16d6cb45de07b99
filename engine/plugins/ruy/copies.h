#pragma once

#include "backend/library.h"

// ruy multiplies matrices and does nothing else, so its operands are rearranged here.

namespace loopscope::ruy_backend {

/// Does a permutation between layouts without blocks, or an unfolding.
void Copy(const Primitive& change, const std::byte* from, std::byte* to);

/// The offset by `strides` of a row of `layout`: of all its axes but the innermost.
int64_t RowOffset(const Layout& layout, int64_t row, const Shape& strides);

/// Strides that are zero on each axis of one element.
Shape BroadcastStrides(const Layout& layout);

int64_t RowCount(const Layout& layout);

}  // namespace loopscope::ruy_backend
