#include "vm/outline_launches.h"

#include <map>
#include <set>

#include "vm/edit_bytecode.h"

namespace loopscope::inline vm {
namespace {

class Outliner {
 public:
  explicit Outliner(Executable& executable)
      : executable_(executable), entry_(executable.functions[0]) {
    for (size_t pc = 0; pc < entry_.code.size(); ++pc) {
      for (const Operand arg : entry_.code[pc].args) last_use_[arg] = pc;
      replacements_.push_back({entry_.code[pc]});
    }
  }

  void Run() && {
    const std::vector<bool> is_target = JumpTargets(entry_);
    for (size_t pc = 0; pc < entry_.code.size(); ++pc) {
      const Instruction& call = entry_.code[pc];
      const bool belongs = IsLaunch(call) || CallsBuiltin(executable_, call, "alloc_on_device");
      if (is_target[pc] || (!belongs && !CanPrecede(call))) EndStretch();
      if (!belongs) continue;
      stretch_.push_back(pc);
      if (call.destination >= 0) made_.insert(Operand::Register(call.destination));
    }
    ReplaceInstructions(entry_, std::move(replacements_));
    executable_.functions[0] = std::move(entry_);
  }

 private:
  const VMFunction& Callee(const Instruction& call) const {
    return executable_.functions[call.callee.value()];
  }

  bool IsLaunch(const Instruction& call) const {
    return call.opcode == Opcode::kCall && Callee(call).kernel && Callee(call).device != nullptr;
  }

  // A builtin that reads nothing of the stretch, or the copy of an input.
  bool CanPrecede(const Instruction& call) {
    if (CallsBuiltin(executable_, call, "alloc_input"))
      unfilled_.insert(Operand::Register(call.destination));
    if (call.opcode != Opcode::kCall) return false;
    if (Callee(call).kind == VMFunction::Kind::kCopy) return unfilled_.erase(call.args[1]) > 0;
    return Callee(call).kind == VMFunction::Kind::kBuiltin &&
           std::ranges::none_of(call.args, [this](Operand arg) { return made_.contains(arg); });
  }

  void EndStretch() {
    if (std::ranges::any_of(stretch_, [this](size_t pc) { return IsLaunch(entry_.code[pc]); }))
      Outline();
    stretch_.clear();
    made_.clear();
  }

  void Outline() {
    std::vector<Operand> inputs;
    std::map<Operand, Operand> renamed;
    for (const size_t pc : stretch_) {
      for (const Operand arg : entry_.code[pc].args) {
        if (arg.is_register() && !made_.contains(arg) &&
            renamed.emplace(arg, Operand::Register(std::ssize(inputs))).second)
          inputs.push_back(arg);
      }
    }
    std::vector<Operand> outputs;
    for (const Operand made : made_) {
      renamed.emplace(made, Operand::Register(std::ssize(renamed)));
      if (last_use_[made] > stretch_.back()) outputs.push_back(made);
    }
    VMFunction function{.name = fmt::format("launches{}", count_++),
                        .kind = VMFunction::Kind::kBytecode,
                        .param_count = inputs.size(),
                        .register_count = renamed.size() + 1};
    Accelerator* device = nullptr;
    for (const size_t pc : stretch_) {
      if (IsLaunch(entry_.code[pc])) device = Callee(entry_.code[pc]).device;
      function.code.push_back(entry_.code[pc]);
      replacements_[pc].clear();
    }
    const Origin origin = function.code[0].origin;
    function.code.push_back(
        {.callee = BuiltinOperand(executable_, "make_tuple"), .args = outputs, .origin = origin});
    for (Instruction& call : function.code) {
      if (call.destination >= 0)
        call.destination = renamed.at(Operand::Register(call.destination)).value();
      for (Operand& arg : call.args) arg = arg.is_register() ? renamed.at(arg) : arg;
    }
    function.code.back().destination = std::ssize(renamed);
    function.code.push_back(
        {.opcode = Opcode::kRet, .args = {Operand::Register(std::ssize(renamed))}});
    executable_.functions.push_back(std::move(function));
    const Operand outlined(Operand::Kind::kFunction, std::ssize(executable_.functions) - 1);
    inputs.insert(inputs.begin(), {Operand::Register(Operand::kVmRegister),
                                   AddConstant(executable_, static_cast<void*>(device)), outlined});
    EmitCall(inputs, outputs, origin);
  }

  void EmitCall(const std::vector<Operand>& args, const std::vector<Operand>& outputs,
                const Origin& origin) {
    std::vector<Instruction>& code = replacements_[stretch_.back()];
    const auto tuple = static_cast<int64_t>(entry_.register_count++);
    code.push_back({.destination = tuple,
                    .callee = BuiltinOperand(executable_, "launch"),
                    .args = args,
                    .origin = origin});
    for (int64_t i = 0; i < std::ssize(outputs); ++i) {
      code.push_back({.destination = outputs[i].value(),
                      .callee = BuiltinOperand(executable_, "tuple_get"),
                      .args = {Operand::Register(tuple), {Operand::Kind::kImmediate, i}},
                      .origin = origin});
    }
  }

  Executable& executable_;
  VMFunction entry_;
  std::vector<std::vector<Instruction>> replacements_;
  std::map<Operand, size_t> last_use_;
  std::set<Operand> unfilled_;
  int count_ = 0;
  // Of the stretch in hand.
  std::vector<size_t> stretch_;
  std::set<Operand> made_;
};

}  // namespace

Executable OutlineLaunches(Executable executable) {
  for (const VMFunction& function : executable.functions) {
    for (const Instruction& call : function.code) {
      if (call.opcode == Opcode::kCall && call.callee.value() == 0) return executable;
    }
  }
  Outliner(executable).Run();
  return executable;
}

}  // namespace loopscope::inline vm
