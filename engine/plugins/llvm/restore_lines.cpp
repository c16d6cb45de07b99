#include "plugins/llvm/restore_lines.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>

#include <map>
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

// Whether a scalar serves several iterations: it goes to every lane of a vector, or into a loop.
bool IsShared(const llvm::Instruction& value, const llvm::LoopInfo& loops, int steps = 16) {
  return steps > 0 && !value.user_empty() &&
         llvm::all_of(value.users(), [&](const llvm::User* one) {
           const auto& user = *llvm::cast<llvm::Instruction>(one);
           if (llvm::isa<llvm::PHINode>(user)) return false;
           if (loops.getLoopDepth(user.getParent()) > loops.getLoopDepth(value.getParent()))
             return true;
           if (!llvm::isa<llvm::InsertElementInst>(user)) return IsShared(user, loops, steps - 1);
           return llvm::all_of(user.users(), [](const llvm::User* next) {
             const auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(next);
             return shuffle != nullptr &&
                    llvm::all_of(shuffle->getShuffleMask(), [](int lane) { return lane == 0; });
           });
         });
}

// A call that was hoisted out of its statement's loop is the work of the loop that it is now in.
// Several calls of one function by one statement may be the copies of an unrolled loop, and stay.
void GiveHoistedCallsToTheirLoops(llvm::Function& function, const KernelTables& tables) {
  const llvm::LoopInfo loops((llvm::DominatorTree(function)));
  for (llvm::BasicBlock& block : function) {
    const llvm::Loop* loop = loops.getLoopFor(&block);
    const llvm::DebugLoc start = loop != nullptr ? loop->getStartLoc() : llvm::DebugLoc();
    const EmittedLoop* around = start ? tables.LoopOwning(start.getLine()) : nullptr;
    if (around == nullptr) continue;
    std::map<std::pair<unsigned, const llvm::Value*>, std::vector<llvm::CallInst*>> calls;
    for (llvm::Instruction& instruction : block) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (call != nullptr && call->getType()->isFloatingPointTy())
        calls[{LineOf(*call), call->getCalledOperand()}].push_back(call);
    }
    for (const auto& [key, same] : calls) {
      const bool is_from_inner_loop =
          std::ranges::any_of(tables.loops, [&, line = key.first](const EmittedLoop& inner) {
            return inner.first_line > around->first_line && inner.first_line <= line &&
                   line <= inner.last_line;
          });
      if (same.size() == 1 && is_from_inner_loop && IsShared(*same[0], loops))
        same[0]->setDebugLoc(start);
    }
  }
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
    if (!function.isDeclaration()) GiveHoistedCallsToTheirLoops(function, tables);
  }
}

}  // namespace loopscope::llvm_backend
