#pragma once

#include <llvm/Support/Error.h>

#include "support/error.h"

// Turns LLVM's failures into ours.

namespace loopscope::llvm_backend {

inline void Require(llvm::Error error) {
  if (error) throw RunError({}, "LLVM: {}", llvm::toString(std::move(error)));
}

template <class T>
T Require(llvm::Expected<T> result) {
  Require(result.takeError());
  return std::forward<T>(*result);
}

}  // namespace loopscope::llvm_backend
