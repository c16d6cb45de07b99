#pragma once

#include <span>
#include <vector>

#include "backend/backend.h"
#include "ir/integer_ops.h"
#include "record/advice.h"

namespace loopscope::inline profiler {

/// One piece for each parallel loop that races, or may race, with these sizes.
std::vector<Advice> AdviseOnRaces(const PrimFunc& kernel, const SizeBindings& sizes);

/// One piece for each statement that spends much of the run in scalar calls of maths functions.
/// `code` is the listing of those instructions with their samples, and `samples` counts those of
/// the whole run.
std::vector<Advice> AdviseOnScalarMaths(const PrimFunc& kernel,
                                        std::span<const AddressRange> instructions,
                                        const Listing& code, int64_t samples);

}  // namespace loopscope::inline profiler
