#pragma once

#include <llvm/Object/ObjectFile.h>
#include <llvm/Target/TargetMachine.h>

#include <vector>

#include "backend/backend.h"
#include "plugins/llvm/stmt_emitter.h"

namespace loopscope::llvm_backend {

struct Disassembly {
  Listing listing;
  std::vector<AddressRange> instructions;
};

/// Reads back the very bytes that run, from an object whose entry was loaded at `entry`.
Disassembly Disassemble(const llvm::object::ObjectFile& object, const llvm::TargetMachine& machine,
                        uintptr_t entry, const KernelTables& tables);

}  // namespace loopscope::llvm_backend
