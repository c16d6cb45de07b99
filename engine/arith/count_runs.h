#pragma once

#include "arith/accesses.h"
#include "ir/integer_ops.h"

namespace loopscope::arith {

/// Bounds on a count. They are equal if it is known, and `most` is infinite if nothing bounds it.
struct Count {
  double least = 0;
  double most = 0;
};

/// How often a node with this context runs in one call of its kernel. The count is exact under
/// conditions on loop variables, such as a causal mask, and only bounded under conditions on data.
Count CountRuns(const Context& context, const SizeBindings& sizes);

}  // namespace loopscope::arith
