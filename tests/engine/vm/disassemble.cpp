#include "tests/engine/vm/disassemble.h"

namespace loopscope::test {
namespace {

std::string OperandText(Operand operand, const Executable& executable) {
  switch (operand.kind()) {
    case Operand::Kind::kImmediate:
      return std::to_string(operand.value());
    case Operand::Kind::kConstant:
      return fmt::format("c{}", operand.value());
    case Operand::Kind::kFunction:
      return executable.functions[operand.value()].name;
    case Operand::Kind::kRegister:
      break;
  }
  if (operand.value() == Operand::kVmRegister) return "vm";
  return operand.value() == Operand::kVoidRegister ? "_" : fmt::format("r{}", operand.value());
}

std::string InstructionText(const Instruction& instruction, const Executable& executable) {
  std::vector<std::string> args;
  args.reserve(instruction.args.size());
  for (const Operand arg : instruction.args) args.push_back(OperandText(arg, executable));
  switch (instruction.opcode) {
    case Opcode::kRet:
      return "ret " + args[0];
    case Opcode::kGoto:
      return fmt::format("goto {:+}", instruction.offset);
    case Opcode::kIf:
      return fmt::format("if {} else {:+}", args[0], instruction.offset);
    case Opcode::kCall:
      break;
  }
  return fmt::format("{} = {}({})",
                     OperandText(Operand::Register(instruction.destination), executable),
                     OperandText(instruction.callee, executable), fmt::join(args, ", "));
}

}  // namespace

std::string Disassemble(const Executable& executable) {
  std::string text;
  for (const VMFunction& function : executable.functions) {
    if (function.kind != VMFunction::Kind::kBytecode) continue;
    text += function.name + ":\n";
    for (const Instruction& instruction : function.code)
      text += "  " + InstructionText(instruction, executable) + "\n";
  }
  return text;
}

}  // namespace loopscope::test
