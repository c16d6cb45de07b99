#pragma once

#include <llvm/IR/DiagnosticHandler.h>

#include <map>
#include <set>

#include "plugins/llvm/code_cache.h"
#include "plugins/llvm/stmt_emitter.h"
#include "support/listing.h"

namespace loopscope::llvm_backend {

/// Keeps LLVM's warnings off standard error, and notes what it says of loops, by debug line.
struct LoopRemarks final : llvm::DiagnosticHandler {
  explicit LoopRemarks(CompiledModule& compiled) : compiled(compiled) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo& info) override;
  bool isAnyRemarkEnabled() const override { return true; }
  bool isPassedOptRemarkEnabled(llvm::StringRef pass) const override {
    return pass == "loop-unroll" || pass == "loop-vectorize";
  }
  bool isAnalysisRemarkEnabled(llvm::StringRef pass) const override {
    return pass == "loop-vectorize";
  }

  CompiledModule& compiled;
};

std::map<FrameId, LoopFate> FindLoopFates(const llvm::Module& optimised, const KernelTables& tables,
                                          const std::set<unsigned>& widened_lines);

}  // namespace loopscope::llvm_backend
