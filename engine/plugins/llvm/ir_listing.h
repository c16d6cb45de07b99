#pragma once

#include <llvm/IR/Module.h>

#include <vector>

#include "ir/origin.h"
#include "support/listing.h"

namespace loopscope::llvm_backend {

/// The module's functions as text, without their metadata. `origins` explains the debug lines.
Listing ListLlvmIr(const llvm::Module& module, const std::vector<Origin>& origins);

}  // namespace loopscope::llvm_backend
