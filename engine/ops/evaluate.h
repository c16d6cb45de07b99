#pragma once

#include "ops/tensor.h"

// Constant folding, which shapes depend on. It interprets the kernel that a run would compile.

namespace loopscope::ops {

/// The registered function that does it: (kernel, tensors...).
inline constexpr const char* kInterpretFunction = "backend.reference.run";

/// Gives a tensor its value if its inputs have theirs and that takes little work. Larger constants
/// are worked out by compiled code before the first run.
void FoldIfSmall(const Tensor& tensor);

}  // namespace loopscope::ops
