#pragma once

#include <vector>

#include "ir/primitive.h"

namespace loopscope::inline profiler {

/// Each product and convolution that could make a row-major tensor of the shape `y` from two of the
/// shapes `x` and `weights`, in the layouts that people write.
std::vector<Primitive> GuessPrimitives(const Shape& x, const Shape& weights, const Shape& y);

/// A row-major tensor of this shape as the operand of a step, if it can be one.
std::optional<Layout> GuessOperand(const Primitive& primitive, const Shape& shape);

}  // namespace loopscope::inline profiler
