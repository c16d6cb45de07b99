#pragma once

#include <map>

#include "ir/integer_ops.h"
#include "ir/module.h"

namespace loopscope::inline passes {

/// The work in a loop or a kernel. What depends on data is NaN.
struct Cost {
  double entries = 0;  ///< How often it starts.
  double iterations = 0;
  double flops = 0;      ///< A maths function counts as one.
  double bytes = 0;      ///< Of every load and store, as written, wherever it is served from.
  int element_bits = 0;  ///< Of the widest type that it stores, as that is computed.
  double trips = 0;      ///< Of one entry, which may be known when the others are not.

  Cost& operator+=(const Cost& other);
};

/// Of one call, for each loop and for the kernel's own frame. Bounds and conditions on loop
/// variables are counted exactly. An operation that does not depend on a loop is counted outside
/// it.
std::map<FrameId, Cost> EstimateCost(const PrimFunc& kernel, const SizeBindings& sizes);

}  // namespace loopscope::inline passes
