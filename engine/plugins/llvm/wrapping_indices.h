#pragma once

#include <llvm/IR/PassManager.h>

namespace loopscope::llvm_backend {

/// Hides an index that wraps, such as `i % 8`, from the loop vectoriser, which then gathers.
///
/// Left to itself, the vectoriser assumes that the index does not wrap, behind a test at run time.
/// In unrolled copies of a loop LLVM 22 keeps the assumption without the test, and so reads the
/// wrong elements. A `freeze` is opaque to its analysis, and the next clean-up removes it.
struct HideWrappingIndices : llvm::PassInfoMixin<HideWrappingIndices> {
  // NOLINTNEXTLINE(readability-identifier-naming): LLVM calls it by this name.
  static llvm::PreservedAnalyses run(llvm::Function& function,
                                     llvm::FunctionAnalysisManager& analyses);
};

}  // namespace loopscope::llvm_backend
