#pragma once

#include "ir/integer_ops.h"
#include "record/advice.h"
#include "schedule/schedule.h"

namespace loopscope::diagnose {

/// Steps that carry out this kind of advice on a loop. They are legal, but have not been measured.
/// There are none if no steps can do it. Without a loop, they fuse the kernel's nests.
std::vector<std::string> StepsFor(AdviceKind kind, const PrimFunc& kernel, const Var& loop,
                                  const SizeBindings& sizes, int threads);

}  // namespace loopscope::diagnose
