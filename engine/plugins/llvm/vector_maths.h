#pragma once

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Target/TargetMachine.h>

namespace loopscope::llvm_backend {

/// The module flag that asks for the below. The operator library's kernels have it, as an inference
/// engine would use such functions. A kernel that someone wrote has scalar calls, as under TVM,
/// unless it has the attribute `kVectorMaths`.
inline constexpr const char* kVectorMathsFlag = "loopscope.vector_maths";

inline constexpr const char* kVectorMathsLibrary = "libmvec.so.1";

/// Lets loops call the vector forms of `expf`, `erff` and their like that this processor can run.
void AddVectorMaths(llvm::TargetLibraryInfoImpl& library, const llvm::TargetMachine& machine);

/// Applies the vector form of a function such as "expf" to `x`, a vector of any length, in pieces.
/// Null if the module does not ask for such forms, or there is none.
llvm::Value* CallVectorMaths(llvm::IRBuilder<>& ir, llvm::StringRef function, llvm::Value* x);

/// The width of the vectors that one of those functions takes; 0 for any other function.
int VectorMathsBits(llvm::StringRef name);

}  // namespace loopscope::llvm_backend
