#pragma once

#include "ir/integer_ops.h"
#include "ir/module.h"

namespace loopscope::inline passes {

/// Makes a further parameter of each buffer that is allocated outside all loops and whose shape
/// follows from `sizes`, so that a caller can see what the kernel left in it.
PrimFunc ExposeScratch(const PrimFunc& kernel, const SizeBindings& sizes);

}  // namespace loopscope::inline passes
