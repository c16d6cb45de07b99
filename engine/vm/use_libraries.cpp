#include "vm/use_libraries.h"

#include <set>

#include "ir/make_expr.h"
#include "vm/edit_bytecode.h"

namespace loopscope::inline vm {
namespace {

using Choices = std::map<size_t, const LibraryChoice*>;

// A tensor in some layout, and the library that can read that.
struct Held {
  Operand value;
  Layout layout;
  Library* library = nullptr;
};

// The result of a library, which the register that was allocated for it does not hold yet.
struct Pending {
  Held held;
  Layout own;
  DataType dtype;
  PrimFunc kernel;
  Origin origin;
};

class LibraryRewriter {
 public:
  LibraryRewriter(Executable& executable, const Choices& choices)
      : executable_(executable),
        choices_(choices),
        alloc_(BuiltinOperand(executable, "alloc_tensor")),
        pack_once_(BuiltinOperand(executable, "pack_once")) {}

  void Rewrite(VMFunction& function) {
    function_ = &function;
    constants_.clear();
    const std::vector<bool> is_target = JumpTargets(function);
    for (size_t pc = 0; const Instruction& instruction : function.code) {
      emitted_.emplace_back();
      if (instruction.opcode != Opcode::kCall) SettleAll();
      const auto choice = choices_.find(instruction.callee.value());
      if (choice != choices_.end()) {
        CallLibrary(instruction, *choice->second);
      } else {
        Keep(instruction);
      }
      // What one branch has permuted, the other has not.
      ++pc;
      if (pc < is_target.size() && is_target[pc]) SettleAll();
    }
    RemoveDeadCalls();
    ReplaceInstructions(function, std::exchange(emitted_, {}));
  }

 private:
  void Emit(Instruction instruction) { emitted_.back().push_back(std::move(instruction)); }
  int64_t NewRegister() { return static_cast<int64_t>(function_->register_count++); }
  const VMFunction& Callee(const Instruction& call) const {
    return executable_.functions[call.callee.value()];
  }
  bool IsConstant(Operand value) const {
    return value.kind() == Operand::Kind::kConstant || constants_.contains(value);
  }

  void Keep(Instruction instruction) {
    for (const Operand arg : instruction.args) {
      Settle(arg);
      if (!Callee(instruction).writes_only_last_argument) copies_.erase(arg);
    }
    if (instruction.callee == pack_once_)
      constants_.insert(Operand::Register(instruction.destination));
    Emit(std::move(instruction));
  }

  static GraphType TypeOf(const Layout& layout, DataType dtype) {
    Array<PrimExpr> extents;
    for (const int64_t extent : layout.StoredShape()) extents.push_back(IntImm(extent));
    return TensorType(extents, dtype);
  }

  Operand Allocate(const Layout& layout, DataType dtype, const Origin& origin) {
    std::vector<Operand> args{Operand::Register(Operand::kVmRegister),
                              AddConstant(executable_, TypeOf(layout, dtype))};
    for (const int64_t extent : layout.StoredShape())
      args.emplace_back(Operand::Kind::kImmediate, extent);
    const int64_t result = NewRegister();
    Emit({.destination = result, .callee = alloc_, .args = args, .origin = origin});
    return Operand::Register(result);
  }

  Operand LayoutFunction(const Primitive& change, Library* library, const PrimFunc& kernel,
                         std::string_view what) {
    const std::string name = fmt::format("{}: {}", kernel->name, what);
    const auto [known, is_new] =
        layout_functions_.try_emplace(name + ToString(change), std::ssize(executable_.functions));
    if (is_new)
      executable_.functions.push_back({.name = name,
                                       .kind = VMFunction::Kind::kLayout,
                                       .kernel = kernel,
                                       .writes_only_last_argument = true,
                                       .primitive = std::make_shared<Primitive>(change),
                                       .library = library});
    return {Operand::Kind::kFunction, known->second};
  }

  Operand ChangeLayout(Operand value, Operand function, const Origin& origin) {
    const Primitive& change = *executable_.functions[function.value()].primitive;
    if (IsConstant(value)) {
      const int64_t packed = NewRegister();
      Emit(PackOnce(executable_, function, TypeOf(change.result, change.result_type), {value},
                    packed, origin));
      return *constants_.insert(Operand::Register(packed)).first;
    }
    const Operand result = Allocate(change.result, change.result_type, origin);
    Emit({.callee = function, .args = {value, result}, .origin = origin});
    return result;
  }

  void Settle(Operand value) {
    const auto found = pending_.extract(value);
    if (!found) return;
    const auto& [held, own, dtype, kernel, origin] = found.mapped();
    Emit({.callee = LayoutFunction(Permutation(held.layout, own, dtype), held.library, kernel,
                                   "permute result"),
          .args = {held.value, value},
          .origin = origin});
  }

  void SettleAll() {
    while (!pending_.empty()) Settle(pending_.begin()->first);
    copies_.clear();
  }

  // `value`, which the kernel has in the layout `own`, as operand `index` of the library.
  Operand InLayout(Operand value, size_t index, const Instruction& call,
                   const LibraryChoice& choice) {
    const Layout& own = choice.call.primitive.operands[index];
    const Layout& wanted = choice.kernel.primitive.operands[index];
    Held source{value, own, choice.library};
    for (const auto& [seen_as, copy] : copies_[value]) {
      if (seen_as.HasSameBytes(own) && copy.layout.HasSameBytes(wanted)) return copy.value;
    }
    const auto pending = pending_.find(value);
    if (pending != pending_.end() && pending->second.own.HasSameBytes(own) &&
        !own.HasSameBytes(wanted) && pending->second.held.library == choice.library) {
      source = pending->second.held;
    } else {
      Settle(value);
    }
    if (source.layout.HasSameBytes(wanted)) return source.value;
    std::string what = index == 0 ? "permute input" : fmt::format("permute operand {}", index);
    if (index == 1 && choice.call.primitive.has_weights()) what = "pack weights";
    const Operand function =
        LayoutFunction(Permutation(source.layout, wanted, choice.call.primitive.TypeOf(index)),
                       choice.library, Callee(call).kernel, what);
    const Operand copy = ChangeLayout(source.value, function, call.origin);
    copies_[value].emplace_back(own, Held{copy, wanted, choice.library});
    return copy;
  }

  void CallLibrary(const Instruction& call, const LibraryChoice& choice) {
    std::vector<Operand> given = call.args;
    given.insert(given.end(), call.primitive_args.begin(), call.primitive_args.end());
    const Primitive& wanted = choice.kernel.primitive;
    const PrimFunc kernel = Callee(call).kernel;
    std::vector<Operand> args;
    args.reserve(wanted.operands.size());
    for (size_t i = 0; i < wanted.operands.size(); ++i)
      args.push_back(InLayout(given[choice.call.positions[i]], i, call, choice));
    if (wanted.is_unfolded) {
      const Primitive unfolding = wanted.Unfolding();
      args[0] = ChangeLayout(
          args[0], LayoutFunction(unfolding, choice.library, kernel, "unfold input"), call.origin);
    }
    const Operand result = given[choice.call.positions.back()];
    const Layout& own = choice.call.primitive.result;
    args.push_back(own.HasSameBytes(wanted.result)
                       ? result
                       : Allocate(wanted.result, wanted.result_type, call.origin));
    Emit({.callee = call.callee, .args = args, .origin = call.origin});
    copies_.erase(result);
    if (args.back() == result) return;
    const Held held{args.back(), wanted.result, choice.library};
    pending_.insert_or_assign(result, Pending{held, own, wanted.result_type, kernel, call.origin});
    copies_[result].emplace_back(own, held);
  }

  void RemoveDeadCalls() {
    std::vector<bool> is_read(function_->register_count);
    std::fill_n(is_read.begin(), function_->param_count, true);
    const auto is_needed = [&](const Instruction& call) {
      if (call.opcode != Opcode::kCall) return true;
      if (call.callee == alloc_ || call.callee == pack_once_)
        return static_cast<bool>(is_read[call.destination]);
      return !Callee(call).writes_only_last_argument || is_read[call.args.back().value()];
    };
    for (size_t pc = emitted_.size(); pc-- > 0;) {
      std::vector<Instruction>& some = emitted_[pc];
      for (int64_t i = std::ssize(some); i-- > 0;) {
        if (!is_needed(some[i])) {
          some.erase(some.begin() + i);
          continue;
        }
        for (const Operand arg : some[i].args) {
          if (arg.is_register()) is_read[arg.value()] = true;
        }
      }
    }
  }

  Executable& executable_;
  const Choices& choices_;
  Operand alloc_;
  Operand pack_once_;
  std::map<std::string, int64_t> layout_functions_;

  VMFunction* function_ = nullptr;
  std::vector<std::vector<Instruction>> emitted_;  // For each instruction.
  std::set<Operand> constants_;
  std::map<Operand, Pending> pending_;
  // Of each value, with the layout that it was taken to have.
  std::map<Operand, std::vector<std::pair<Layout, Held>>> copies_;
};

}  // namespace

Executable UseLibraries(Executable executable, const Choices& choices) {
  if (choices.empty()) return executable;
  for (const auto& [index, choice] : choices) {
    VMFunction& function = executable.functions[index];
    function.kind = VMFunction::Kind::kLibrary;
    function.primitive = std::make_shared<Primitive>(choice->kernel.primitive);
    function.library = choice->library;
  }
  LibraryRewriter rewriter(executable, choices);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
  for (size_t index = 0; index < executable.functions.size(); ++index) {
    if (executable.functions[index].kind != VMFunction::Kind::kBytecode) continue;
    VMFunction function = executable.functions[index];
    rewriter.Rewrite(function);
    executable.functions[index] = std::move(function);
  }
  return executable;
}

}  // namespace loopscope::inline vm
