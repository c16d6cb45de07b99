#pragma once

#include <llvm/IR/Module.h>

#include "plugins/llvm/stmt_emitter.h"

namespace loopscope::llvm_backend {

/// Gives the instructions that the optimiser made the line of the statement that they work for.
///
/// When LLVM vectorises a loop around an unrolled one, most of the time goes to wide loads and to
/// shuffles that turn rows into lanes. Those have no line, or that of the outer loop, so the inner
/// loop would seem to cost nothing. The reverse happens to a maths call that is hoisted out of its
/// loop, which keeps the line of a statement inside.
void RestoreLines(llvm::Module& optimised, const KernelTables& tables);

}  // namespace loopscope::llvm_backend
