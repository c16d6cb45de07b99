#include "vm/release_registers.h"

#include "vm/edit_bytecode.h"

namespace loopscope::inline vm {
namespace {

// Jumps only go forward, so the last use in the code is the last in time.
void ReleaseIn(VMFunction& function, Operand null_value) {
  const std::vector<Instruction>& code = function.code;
  std::vector<std::optional<size_t>> last_use(function.register_count);
  std::vector<std::vector<Instruction>> replacements;
  for (size_t pc = 0; pc < code.size(); ++pc) {
    if (code[pc].destination >= 0) last_use[code[pc].destination] = pc;
    for (const Operand arg : code[pc].args) {
      if (arg.is_register()) last_use[arg.value()] = pc;
    }
    replacements.push_back({code[pc]});
  }
  // The caller holds the parameters, so clearing those would free nothing.
  for (size_t index = function.param_count; index < last_use.size(); ++index) {
    if (const std::optional<size_t> pc = last_use[index]; pc && code[*pc].opcode == Opcode::kCall)
      replacements[*pc].push_back({.destination = static_cast<int64_t>(index),
                                   .callee = null_value,
                                   .origin = code[*pc].origin});
  }
  ReplaceInstructions(function, std::move(replacements));
}

}  // namespace

Executable ReleaseRegisters(Executable executable) {
  const Operand null_value = BuiltinOperand(executable, "null_value");
  for (VMFunction& function : executable.functions) ReleaseIn(function, null_value);
  return executable;
}

}  // namespace loopscope::inline vm
