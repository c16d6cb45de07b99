#include "vm/virtual_machine.h"

#include "object/registry.h"

namespace loopscope::inline vm {
namespace {

constexpr int kMaxCallDepth = 1000;

class CallDepth {
 public:
  explicit CallDepth(int& depth) : depth_(depth) { ++depth_; }
  CallDepth(const CallDepth&) = delete;
  CallDepth& operator=(const CallDepth&) = delete;
  ~CallDepth() { --depth_; }

 private:
  int& depth_;
};

}  // namespace

VirtualMachine::VirtualMachine(std::shared_ptr<const Executable> executable,
                               const std::function<PackedFunc(size_t)>& link)
    : executable_(std::move(executable)) {
  for (const VMFunction& function : executable_->functions) {
    if (function.kind == VMFunction::Kind::kBytecode) {
      functions_.emplace_back(
          [this, &function](PackedArgs args, RetValue* rv) { *rv = Execute(function, args); });
    } else {
      functions_.push_back(function.kind == VMFunction::Kind::kBuiltin
                               ? Registry::Get(function.name)
                               : link(functions_.size()));
    }
    if (!functions_.back()) throw MisuseError("the VM has no function called {}", function.name);
  }
}

PackedValue VirtualMachine::Read(Operand operand, const std::vector<RetValue>& registers) {
  switch (operand.kind()) {
    case Operand::Kind::kImmediate:
      return operand.value();
    case Operand::Kind::kConstant:
      return executable_->constants[operand.value()].value();
    case Operand::Kind::kFunction:
      return functions_[operand.value()];
    case Operand::Kind::kRegister:
      break;
  }
  if (operand.value() >= 0) return registers[operand.value()].value();
  return operand.value() == Operand::kVmRegister ? PackedValue(static_cast<void*>(this))
                                                 : PackedValue();
}

// `values` holds room for the instrument's own arguments, and then those of the call.
void VirtualMachine::Call(const Instruction& instruction, std::vector<PackedValue>& values,
                          RetValue* result) {
  const PackedFunc& callee = functions_[instruction.callee.value()];
  const PackedArgs args = PackedArgs(values).subspan(kFirstArgument);
  if (!instrument_) return callee.CallPacked(args, result);

  const auto notify = [&](bool is_before) {
    current_call_ = &instruction;
    values[kFunction] = callee;
    values[kName] = executable_->functions[instruction.callee.value()].name;
    values[kIsBefore] = is_before;
    values[kResult] = result->value();
    RetValue answer;
    instrument_.CallPacked(values, &answer);
    return answer.value().Is<int>() ? static_cast<InstrumentAction>(answer.As<int>())
                                    : InstrumentAction::kProceed;
  };
  if (notify(true) == InstrumentAction::kSkip) return;
  callee.CallPacked(args, result);
  notify(false);
}

RetValue VirtualMachine::Execute(const VMFunction& function, PackedArgs args) {
  if (args.size() != function.param_count) {
    throw InputError("{} takes {} arguments, but got {}", function.name, function.param_count,
                     args.size());
  }
  const CallDepth depth(depth_);
  if (depth_ > kMaxCallDepth)
    throw RunError({}, "calls are nested more than {} deep: {} may recurse without end",
                   kMaxCallDepth, function.name);
  std::vector<RetValue> registers(function.register_count);
  std::ranges::copy(args, registers.begin());
  std::vector<PackedValue> values;
  const Instruction* at = function.code.data();
  try {
    while (at->opcode != Opcode::kRet) {
      if (at->opcode != Opcode::kCall) {
        at += at->opcode == Opcode::kIf && Read(at->args[0], registers).As<bool>() ? 1 : at->offset;
        continue;
      }
      values.resize(kFirstArgument);
      for (const Operand arg : at->args) values.push_back(Read(arg, registers));
      RetValue result;
      Call(*at, values, &result);
      if (at->destination >= 0) registers[at->destination] = std::move(result);
      ++at;
    }
  } catch (const Error& error) {
    if (error.position().line > 0) throw;
    throw Error(error.kind(), error.message(), at->origin.position);
  }
  return Read(at->args[0], registers);
}

}  // namespace loopscope::inline vm
