#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include <vector>

#include "passes/lower.h"
#include "plugins/llvm/host_calls.h"

namespace loopscope::llvm_backend {

/// The function that a kernel is entered through: `void(const int64_t* slots)`.
inline constexpr const char* kEntrySymbol = "loopscope.entry";

/// A loop and all that is in it have the debug lines from `first_line` to `last_line`.
struct EmittedLoop {
  FrameId id = kNoFrame;
  size_t first_line = 0;
  size_t last_line = 0;
  bool is_short = false;    ///< LLVM writes out two iterations without a remark.
  bool ends_early = false;  ///< Such a loop may lose its mark when LLVM joins its exits.
};

/// What the emitted code refers to by number.
struct KernelTables {
  Sites sites;
  /// Debug line `n` means `origins[n - 1]`. A source line would not do: a `T.grid` has several
  /// loops on one.
  std::vector<Origin> origins;
  std::vector<EmittedLoop> loops;

  /// The loop whose own counting and jumping has this debug line, or null.
  const EmittedLoop* LoopOwning(size_t line) const {
    for (const EmittedLoop& loop : loops) {
      if (line >= loop.first_line && line <= loop.last_line && origins[line - 1].frame() == loop.id)
        return &loop;
    }
    return nullptr;
  }
};

/// Emits a kernel that `LowerForCpu` has lowered.
KernelTables EmitKernel(llvm::Module& module, const llvm::TargetMachine& machine,
                        const PrimFunc& lowered, const std::vector<Var>& slots, Checks checks);

}  // namespace loopscope::llvm_backend
