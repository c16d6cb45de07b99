#pragma once

#include "vm/bytecode.h"

// What the compiler and the passes over bytecode share.

namespace loopscope::inline vm {

/// `vm.builtin.<name>`, which is added to the functions if it is not there.
Operand BuiltinOperand(Executable& executable, std::string_view name);

bool CallsBuiltin(const Executable& executable, const Instruction& call, std::string_view name);

Operand AddConstant(Executable& executable, PackedValue value);

/// A call of `kernel` on constants, which is made only once. The result has the static `type`.
Instruction PackOnce(Executable& executable, Operand kernel, const GraphType& type,
                     const std::vector<Operand>& inputs, int64_t destination, const Origin& origin);

/// Replaces each instruction by any number of them. A jump lands on the first of its target's.
void ReplaceInstructions(VMFunction& function, std::vector<std::vector<Instruction>> replacements);

/// Whether a jump lands on each instruction.
std::vector<bool> JumpTargets(const VMFunction& function);

/// Whether each function can be reached from the entry.
std::vector<bool> UsedFunctions(const Executable& executable);

}  // namespace loopscope::inline vm
