#include "vm/edit_bytecode.h"

namespace loopscope::inline vm {
namespace {

constexpr std::string_view kBuiltinPrefix = "vm.builtin.";

}  // namespace

Operand BuiltinOperand(Executable& executable, std::string_view name) {
  std::vector<VMFunction>& functions = executable.functions;
  const std::string whole = fmt::format("{}{}", kBuiltinPrefix, name);
  const int64_t index = std::ranges::find(functions, whole, &VMFunction::name) - functions.begin();
  if (index == std::ssize(functions)) functions.push_back({whole});
  return {Operand::Kind::kFunction, index};
}

bool CallsBuiltin(const Executable& executable, const Instruction& call, std::string_view name) {
  const VMFunction& callee = executable.functions[call.callee.value()];
  return call.opcode == Opcode::kCall && callee.kind == VMFunction::Kind::kBuiltin &&
         std::string_view(callee.name).substr(kBuiltinPrefix.size()) == name;
}

Operand AddConstant(Executable& executable, PackedValue value) {
  executable.constants.emplace_back(value);
  return {Operand::Kind::kConstant, std::ssize(executable.constants) - 1};
}

Instruction PackOnce(Executable& executable, Operand kernel, const GraphType& type,
                     const std::vector<Operand>& inputs, int64_t destination,
                     const Origin& origin) {
  std::vector<Operand> args{Operand::Register(Operand::kVmRegister),
                            {Operand::Kind::kImmediate, executable.packing_sites++},
                            {Operand::Kind::kImmediate, origin.frame()},
                            {Operand::Kind::kImmediate, kernel.value()},
                            kernel,
                            AddConstant(executable, type)};
  args.insert(args.end(), inputs.begin(), inputs.end());
  return {.destination = destination,
          .callee = BuiltinOperand(executable, "pack_once"),
          .args = std::move(args),
          .origin = origin};
}

void ReplaceInstructions(VMFunction& function, std::vector<std::vector<Instruction>> replacements) {
  std::vector<int64_t> starts{0};
  for (const std::vector<Instruction>& some : replacements)
    starts.push_back(starts.back() + std::ssize(some));
  function.code.clear();
  for (int64_t pc = 0; pc < std::ssize(replacements); ++pc) {
    for (Instruction& instruction : replacements[pc]) {
      if (instruction.offset != 0)
        instruction.offset = starts[pc + instruction.offset] - std::ssize(function.code);
      function.code.push_back(std::move(instruction));
    }
  }
}

std::vector<bool> JumpTargets(const VMFunction& function) {
  std::vector<bool> is_target(function.code.size());
  for (int64_t pc = 0; pc < std::ssize(function.code); ++pc) {
    if (const int64_t offset = function.code[pc].offset) is_target[pc + offset] = true;
  }
  return is_target;
}

std::vector<bool> UsedFunctions(const Executable& executable) {
  std::vector<bool> used(executable.functions.size());
  used[0] = true;
  for (const VMFunction& function : executable.functions) {
    for (const Instruction& instruction : function.code) {
      used[instruction.callee.value()] = true;
      for (const Operand arg : instruction.args) {
        if (arg.kind() == Operand::Kind::kFunction) used[arg.value()] = true;
      }
    }
  }
  return used;
}

}  // namespace loopscope::inline vm
