#pragma once

#include <vector>

#include "ir/integer_ops.h"
#include "ir/module.h"
#include "record/advice.h"
#include "support/listing.h"

namespace loopscope {

/// One piece for each parallel loop that races, or may race, with these sizes.
std::vector<Advice> AdviseOnRaces(const PrimFunc& kernel, const SizeBindings& sizes);

/// One piece for each statement that spends much of the run in scalar calls of maths functions.
/// `code` is the kernel's sampled machine code, and `samples` counts those of the whole run.
std::vector<Advice> AdviseOnScalarMaths(const PrimFunc& kernel, const Listing& code,
                                        int64_t samples);

}  // namespace loopscope
