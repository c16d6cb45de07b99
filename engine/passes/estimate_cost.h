#pragma once

#include <map>

#include "ir/integer_ops.h"
#include "ir/module.h"

namespace loopscope {

/// The work in a loop or a kernel, as it is written. What depends on data is NaN.
struct Cost {
  double entries = 0;  ///< How often it starts.
  double iterations = 0;
  double flops = 0;      ///< A maths function counts as one.
  double bytes = 0;      ///< Of every load and store, wherever it is served from.
  int element_bits = 0;  ///< Of the widest type that it stores, as that is computed.
  double trips = 0;      ///< Of one entry, which may be known when the others are not.

  Cost& operator+=(const Cost& other);
};

/// Of one call, for each loop and for the kernel's own frame. A bound that depends on an outer loop
/// is taken at that loop's middle. A condition holds always, or with an `else`, half of the time.
std::map<FrameId, Cost> EstimateCost(const PrimFunc& kernel, const SizeBindings& sizes);

}  // namespace loopscope
