#include "vm/release_registers.h"

namespace loopscope {

void ReleaseRegisters(VMFunction& function, Operand null_value) {
  std::vector<Instruction>& code = function.code;
  std::vector<size_t> last_use(function.register_count);
  for (size_t pc = 0; pc < code.size(); ++pc) {
    if (code[pc].destination >= 0) last_use[code[pc].destination] = pc;
    for (const Operand arg : code[pc].args) {
      if (arg.kind() == Operand::Kind::kRegister && arg.value() >= 0) last_use[arg.value()] = pc;
    }
  }
  // The caller holds the parameters, so clearing those would free nothing.
  std::vector<std::vector<int64_t>> dead_after(code.size());
  for (size_t index = function.param_count; index < last_use.size(); ++index) {
    if (code[last_use[index]].opcode == Opcode::kCall)
      dead_after[last_use[index]].push_back(static_cast<int64_t>(index));
  }

  std::vector<Instruction> result;
  std::vector<int64_t> moved_to;
  for (size_t pc = 0; pc < code.size(); ++pc) {
    moved_to.push_back(std::ssize(result));
    result.push_back(code[pc]);
    for (const int64_t dead : dead_after[pc])
      result.push_back({.destination = dead, .callee = null_value, .origin = code[pc].origin});
  }
  for (size_t pc = 0; pc < code.size(); ++pc) {
    result[moved_to[pc]].offset = moved_to[pc + code[pc].offset] - moved_to[pc];
  }
  code = std::move(result);
}

}  // namespace loopscope
