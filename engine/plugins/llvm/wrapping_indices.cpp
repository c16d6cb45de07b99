#include "plugins/llvm/wrapping_indices.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include <vector>

namespace loopscope::llvm_backend {

llvm::PreservedAnalyses HideWrappingIndices::run(llvm::Function& function,
                                                 llvm::FunctionAnalysisManager& analyses) {
  auto& evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(function);
  std::vector<llvm::Instruction*> wrapping;
  for (llvm::Instruction& masked : llvm::instructions(function)) {
    if (masked.getOpcode() != llvm::Instruction::And || !masked.getType()->isIntegerTy()) continue;
    // LLVM knows i % 8 as a counter of three bits that is widened.
    const auto* widened = llvm::dyn_cast<llvm::SCEVZeroExtendExpr>(evolution.getSCEV(&masked));
    const auto* counter =
        widened != nullptr ? llvm::dyn_cast<llvm::SCEVAddRecExpr>(widened->getOperand()) : nullptr;
    if (counter != nullptr && counter->getLoop()->isInnermost()) wrapping.push_back(&masked);
  }
  for (llvm::Instruction* masked : wrapping) {
    llvm::Value* hidden = llvm::IRBuilder<>(masked->getNextNode()).CreateFreeze(masked);
    masked->replaceUsesWithIf(hidden,
                              [&](const llvm::Use& use) { return use.getUser() != hidden; });
  }
  return wrapping.empty() ? llvm::PreservedAnalyses::all() : llvm::PreservedAnalyses::none();
}

}  // namespace loopscope::llvm_backend
