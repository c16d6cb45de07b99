#pragma once

#include <optional>

#include "passes/kernel_traits.h"
#include "vm/use_libraries.h"

namespace loopscope::inline profiler {

/// Finds out whether a kernel that someone wrote is a product or a convolution, perhaps with a bias
/// and a ReLU. No schedule can hide that, since it goes by what `code` makes of random values in
/// the shapes of `args`, which are left as they are.
std::optional<PrimitiveCall> RecognisePrimitive(const KernelTraits& traits, const PackedFunc& code,
                                                PackedArgs args);

}  // namespace loopscope::inline profiler
