#pragma once

#include <llvm/IR/DiagnosticHandler.h>

#include <map>
#include <set>

#include "plugins/llvm/stmt_emitter.h"
#include "support/listing.h"

namespace loopscope::llvm_backend {

/// Keeps LLVM's warnings off standard error, and notes what it says of loops, by debug line.
struct LoopRemarks final : llvm::DiagnosticHandler {
  bool handleDiagnostics(const llvm::DiagnosticInfo& info) override;
  bool isAnyRemarkEnabled() const override { return true; }
  bool isPassedOptRemarkEnabled(llvm::StringRef pass) const override {
    return pass == "loop-unroll" || pass == "loop-vectorize";
  }

  /// Loops whose kind it could not honour, with whether that was to be unrolled.
  std::set<std::pair<unsigned, bool>> missed;
  std::set<unsigned> widened;  ///< Unrolled or vectorised.
};

std::map<FrameId, LoopFate> FindLoopFates(const llvm::Module& optimised, const KernelTables& tables,
                                          const LoopRemarks& remarks);

}  // namespace loopscope::llvm_backend
