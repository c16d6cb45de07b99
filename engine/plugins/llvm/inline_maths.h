#pragma once

#include <llvm/IR/IRBuilder.h>

#include "ir/operators.h"

namespace loopscope::llvm_backend {

/// `exp`, `erf` or `tanh` of a float32, or of a vector of them, as plain arithmetic; or null for
/// any other function. Inference engines do the same: a call of the maths library spills every
/// register, and takes a slow path for the huge negative numbers that attention masks give.
///
/// The relative error is below 4e-7. Infinities and NaN give what the C library gives.
llvm::Value* InlineMaths(llvm::IRBuilder<>& ir, Intrinsic function, llvm::Value* x);

}  // namespace loopscope::llvm_backend
