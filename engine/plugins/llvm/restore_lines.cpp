#include "plugins/llvm/restore_lines.h"

#include <llvm/IR/Instructions.h>

#include <set>

namespace loopscope::llvm_backend {
namespace {

unsigned LineOf(const llvm::Instruction& instruction) {
  return instruction.getDebugLoc() ? instruction.getDebugLoc().getLine() : 0;
}

bool MovesLanes(const llvm::Value* value) {
  return llvm::isa<llvm::ShuffleVectorInst, llvm::InsertElementInst, llvm::ExtractElementInst>(
      value);
}

// Whether the instruction only prepares an operand, whatever its own line says.
bool Serves(const llvm::Instruction& instruction, const std::set<size_t>& loop_lines) {
  if (LineOf(instruction) == 0 || MovesLanes(&instruction)) return true;
  if (llvm::isa<llvm::LoadInst>(instruction) && llvm::all_of(instruction.users(), MovesLanes))
    return true;
  // A loop's own work is to count, which needs neither vectors nor floats.
  const llvm::Type& type = *instruction.getType();
  return loop_lines.contains(LineOf(instruction)) &&
         (type.isVectorTy() || type.isFloatingPointTy());
}

// The first of `values` in the same block that has a statement's line. Such an instruction runs as
// often as this one does.
template <class Values>
const llvm::Instruction* StatementAmong(Values&& values, const llvm::Instruction& instruction,
                                        const std::set<size_t>& loop_lines) {
  const llvm::Instruction* first = nullptr;
  for (const llvm::Value* value : values) {
    const auto* other = llvm::dyn_cast<llvm::Instruction>(value);
    if (other != nullptr && other->getParent() == instruction.getParent() &&
        !llvm::isa<llvm::PHINode>(other) && LineOf(*other) > 0 &&
        !loop_lines.contains(LineOf(*other)) && (first == nullptr || other->comesBefore(first)))
      first = other;
  }
  return first;
}

}  // namespace

void RestoreLines(llvm::Module& optimised, const KernelTables& tables) {
  std::set<size_t> loop_lines;
  for (size_t line = 1; line <= tables.origins.size(); ++line) {
    if (tables.LoopOwning(line) != nullptr) loop_lines.insert(line);
  }
  for (llvm::Function& function : optimised) {
    for (llvm::BasicBlock& block : function) {
      // Backwards, so that a line passes up a whole chain of shuffles to the loads.
      for (llvm::Instruction& instruction : llvm::reverse(block)) {
        if (llvm::isa<llvm::PHINode>(instruction) || !Serves(instruction, loop_lines)) continue;
        const llvm::Instruction* owner =
            StatementAmong(instruction.users(), instruction, loop_lines);
        if (owner == nullptr && LineOf(instruction) == 0)
          owner = StatementAmong(instruction.operand_values(), instruction, loop_lines);
        if (owner != nullptr) instruction.setDebugLoc(owner->getDebugLoc());
      }
    }
  }
}

}  // namespace loopscope::llvm_backend
