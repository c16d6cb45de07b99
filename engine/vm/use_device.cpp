#include "vm/use_device.h"

#include <map>
#include <set>

#include "passes/kernel_traits.h"
#include "vm/edit_bytecode.h"

namespace loopscope::inline vm {
namespace {

// A kernel with several results returns a tuple, which would bring them all to the host.
void SkipTuples(const Executable& executable, VMFunction& function) {
  std::map<Operand, std::vector<Operand>> tuples;
  std::map<Operand, Operand> fields;
  std::set<Operand> used;
  std::vector<std::vector<Instruction>> code;
  for (Instruction call : function.code) {
    for (Operand& arg : call.args) arg = fields.contains(arg) ? fields.at(arg) : arg;
    const Operand result = Operand::Register(call.destination);
    if (CallsBuiltin(executable, call, "make_tuple")) tuples.emplace(result, call.args);
    if (CallsBuiltin(executable, call, "tuple_get") && tuples.contains(call.args[0]) &&
        call.args[1].value() < std::ssize(tuples.at(call.args[0]))) {
      fields.emplace(result, tuples.at(call.args[0])[call.args[1].value()]);
      code.emplace_back();
    } else {
      used.insert(call.args.begin(), call.args.end());
      code.push_back({std::move(call)});
    }
  }
  for (std::vector<Instruction>& one : code) {
    std::erase_if(one, [&](const Instruction& call) {
      const Operand result = Operand::Register(call.destination);
      return tuples.contains(result) && !used.contains(result);
    });
  }
  ReplaceInstructions(function, std::move(code));
}

class TransferInserter {
 public:
  TransferInserter(Executable& executable, Accelerator& device)
      : executable_(executable),
        handle_(AddConstant(executable, static_cast<void*>(&device))),
        upload_(AddTransfer("copy to ", VMFunction::Kind::kCopy, device)),
        download_(AddTransfer("copy from ", VMFunction::Kind::kCopy, device)),
        wait_(AddTransfer("wait for ", VMFunction::Kind::kWait, device)) {}

  // `function` is not one of the executable's, whose list grows meanwhile.
  void Rewrite(VMFunction& function, bool is_entry) {
    function_ = &function;
    FindHomes();
    const std::vector<bool> is_target = JumpTargets(function);
    std::vector<std::vector<Instruction>> replacements;
    copies_.clear();
    is_busy_ = is_computing_ = !is_entry;
    for (size_t pc = 0; pc < function.code.size(); ++pc) {
      if (is_target[pc]) ForgetState();
      origin_ = function.code[pc].origin;
      Translate(function.code[pc], is_entry);
      replacements.push_back(std::exchange(emitted_, {}));
    }
    ReplaceInstructions(function, std::move(replacements));
  }

 private:
  static constexpr Operand kVm = Operand::Register(Operand::kVmRegister);

  Operand AddTransfer(const std::string& verb, VMFunction::Kind kind, Accelerator& device) {
    executable_.functions.push_back(
        {.name = verb + device.config().id(), .kind = kind, .device = &device});
    return {Operand::Kind::kFunction, std::ssize(executable_.functions) - 1};
  }

  const VMFunction& Callee(const Instruction& call) const {
    return executable_.functions[call.callee.value()];
  }
  bool RunsOnDevice(const Instruction& call) const {
    return call.opcode == Opcode::kCall && Callee(call).device != nullptr;
  }

  void FindHomes() {
    on_device_.clear();
    unwritten_.clear();
    packed_.clear();
    std::set<Operand> fresh;
    for (const Instruction& call : function_->code) {
      for (const Operand arg : call.args) {
        if (fresh.erase(arg) > 0 && RunsOnDevice(call)) on_device_.emplace(arg, Callee(call).name);
      }
      const Operand result = Operand::Register(call.destination);
      if (CallsBuiltin(executable_, call, "alloc_tensor"))
        unwritten_.insert(*fresh.insert(result).first);
      if (CallsBuiltin(executable_, call, "pack_once")) packed_.insert(result);
    }
  }

  // Where control flow joins, and after another function.
  void ForgetState() {
    copies_.clear();
    is_busy_ = is_computing_ = true;
  }

  void Emit(Operand callee, std::vector<Operand> args,
            int64_t destination = Operand::kVoidRegister) {
    // A copy to pageable memory blocks, and would otherwise be charged with the wait.
    if (callee == download_ && is_computing_) Emit(wait_, {});
    emitted_.push_back(
        {.destination = destination, .callee = callee, .args = std::move(args), .origin = origin_});
    if (executable_.functions[callee.value()].device != nullptr) is_busy_ = callee != wait_;
    is_computing_ &= is_busy_;
  }

  Operand Builtin(const char* name, std::vector<Operand> args) {
    const auto result = static_cast<int64_t>(function_->register_count++);
    Emit(BuiltinOperand(executable_, name), std::move(args), result);
    return Operand::Register(result);
  }

  void Wait() {
    if (is_busy_) Emit(wait_, {});
  }

  Operand OnOtherSide(Operand tensor, const std::string& kernel) {
    if (const auto known = copies_.find(tensor); known != copies_.end()) return known->second;
    Operand copy = tensor;
    if (on_device_.contains(tensor)) {
      copy = Builtin("alloc_like", {kVm, tensor});
      Emit(download_, {tensor, copy});
    } else if (tensor.kind() == Operand::Kind::kConstant || packed_.contains(tensor)) {
      copy = Builtin("upload_once", {kVm,
                                     handle_,
                                     AddConstant(executable_, "a weight of " + kernel),
                                     {Operand::Kind::kImmediate, origin_.frame()},
                                     {Operand::Kind::kImmediate, upload_.value()},
                                     tensor});
    } else {
      copy = Builtin("alloc_input", {kVm,
                                     handle_,
                                     AddConstant(executable_, "an input of " + kernel),
                                     {Operand::Kind::kImmediate, sites_++},
                                     tensor});
      Emit(upload_, {tensor, copy});
    }
    return copies_.emplace(tensor, copy).first->second;
  }

  std::vector<bool> WrittenArguments(const Instruction& call) {
    std::vector<bool> written(call.args.size());
    if (call.opcode != Opcode::kCall || !Callee(call).kernel) return written;
    const VMFunction& callee = Callee(call);
    if (callee.writes_only_last_argument || callee.library != nullptr) {
      written.back() = true;
      return written;
    }
    const auto [known, is_new] = traits_.try_emplace(call.callee);
    if (is_new) known->second = AnalyseKernel(callee.kernel);
    for (size_t i = 0; i < std::min(written.size(), known->second.params.size()); ++i)
      written[i] = known->second.params[i].written;
    return written;
  }

  void Translate(Instruction call, bool is_entry) {
    if (const auto home = on_device_.find(Operand::Register(call.destination));
        home != on_device_.end()) {
      call.callee = BuiltinOperand(executable_, "alloc_on_device");
      call.args[0] = AddConstant(executable_, "a result of " + home->second);
      call.args.insert(call.args.begin(), handle_);
      return emitted_.push_back(std::move(call));
    }
    const bool is_there = RunsOnDevice(call);
    const PrimFunc kernel = is_there ? Callee(call).kernel : nullptr;
    const std::vector<Operand> given = call.args;
    const std::vector<bool> written = WrittenArguments(call);
    bool must_wait = is_entry && call.opcode == Opcode::kRet;
    bool is_in_place = false;
    for (size_t i = 0; i < given.size(); ++i) {
      is_in_place |= unwritten_.erase(given[i]) == 0 && written[i];
      // A wrong number of arguments is for the kernel to report.
      const bool is_tensor = !is_there || (i < kernel->params.size() && kernel->params[i]->buffer);
      if (!is_tensor || on_device_.contains(given[i]) == is_there) continue;
      must_wait |= !is_there && !copies_.contains(given[i]);
      call.args[i] = OnOtherSide(given[i], is_there ? kernel->name : "");
    }
    // What it overwrites may still be on its way to the device.
    if (must_wait || (is_in_place && !is_there)) Wait();
    is_busy_ |= is_there;
    is_computing_ |= is_there;
    emitted_.push_back(call);
    if (call.opcode == Opcode::kCall && Callee(call).kind == VMFunction::Kind::kBytecode)
      ForgetState();
    if (!is_in_place) return;
    copies_.clear();
    for (size_t i = 0; i < given.size(); ++i) {
      if (written[i] && call.args[i] != given[i])
        Emit(is_there ? download_ : upload_, {call.args[i], given[i]});
    }
    if (emitted_.back().callee == download_) Wait();
  }

  Executable& executable_;
  Operand handle_;
  Operand upload_;
  Operand download_;
  Operand wait_;
  int64_t sites_ = 0;
  std::map<Operand, KernelTraits> traits_;
  // Of the function in hand.
  VMFunction* function_ = nullptr;
  std::map<Operand, std::string> on_device_;  // With the kernel that writes each.
  std::set<Operand> unwritten_;
  std::set<Operand> packed_;
  std::map<Operand, Operand> copies_;  // Up to date, on the other side.
  bool is_busy_ = false;               // Whether the device may have work in its queue.
  bool is_computing_ = false;          // Whether any of that may be a kernel.
  Origin origin_;
  std::vector<Instruction> emitted_;
};

}  // namespace

Executable UseDevice(Executable executable, Accelerator& device,
                     const std::vector<bool>& runs_there) {
  for (size_t index = 0; index < runs_there.size(); ++index) {
    if (runs_there[index]) executable.functions[index].device = &device;
  }
  TransferInserter inserter(executable, device);
  for (size_t index = 0; index < runs_there.size(); ++index) {
    if (executable.functions[index].kind != VMFunction::Kind::kBytecode) continue;
    VMFunction function = executable.functions[index];
    SkipTuples(executable, function);
    inserter.Rewrite(function, index == 0);
    executable.functions[index] = std::move(function);
  }
  return executable;
}

PackedFunc LinkTransfer(const VMFunction& function) {
  Accelerator* device = function.device;
  if (function.kind == VMFunction::Kind::kWait)
    return PackTyped([device] { device->config().sync(); }, function.name);
  return PackTyped([device](const NDArray& from, const NDArray& to) { device->Copy(from, to); },
                   function.name);
}

}  // namespace loopscope::inline vm
