#pragma once

#include <functional>
#include <memory>
#include <unordered_map>
#include <vector>

#include "object/packed_func.h"
#include "runtime/memory.h"
#include "vm/bytecode.h"

namespace loopscope::inline vm {

/// The base of state that lives exactly as long as one VM, such as the profiler's. It is not used
/// directly: a subclass provides `static Ref<Subclass> Create()`.
class VMExtensionNode : public Object {
 public:
  static constexpr uint32_t _type_index = TypeIndex::kDynamic;
  static constexpr bool _type_mutable = true;
  LOOPSCOPE_BASE_OBJECT("runtime.VMExtension", VMExtensionNode, Object);

 protected:
  VMExtensionNode() = default;
};
using VMExtension = Ref<VMExtensionNode>;

/// Runs bytecode. One thread at a time may use a VM.
class VirtualMachine {
 public:
  /// What an instrument may answer before a call. No answer means `kProceed`.
  enum class InstrumentAction : uint8_t { kProceed, kSkip };
  /// The arguments that an instrument receives before those of the call.
  enum InstrumentArgument : uint8_t { kFunction, kName, kIsBefore, kResult, kFirstArgument };

  /// `link` gives the code of each function that is neither a builtin nor bytecode, by its index.
  VirtualMachine(std::shared_ptr<const Executable> executable,
                 const std::function<PackedFunc(size_t)>& link);
  VirtualMachine(const VirtualMachine&) = delete;
  VirtualMachine& operator=(const VirtualMachine&) = delete;

  /// Runs the executable's entry. An error without a position gets that of the failing call.
  RetValue Run(PackedArgs args) { return Execute(executable_->functions.front(), args); }

  /// Sets a function to call as (function, name, is_before, result, arguments...) before and
  /// after every call, or with null removes it. Skipping drops the call and the second notice.
  void SetInstrument(PackedFunc instrument) { instrument_ = std::move(instrument); }
  const PackedFunc& instrument() const { return instrument_; }
  /// The call that the instrument is being told of.
  const Instruction& current_call() const { return *current_call_; }

  /// This VM's one extension of type `Node`, made by `Node::Create()` on first request.
  template <std::derived_from<VMExtensionNode> Node>
  Ref<Node> GetOrCreateExtension() {
    VMExtension& extension = extensions_[Node::RuntimeTypeIndex()];
    if (!extension) extension = Node::Create();
    return Downcast<Ref<Node>>(extension);
  }

  const Executable& executable() const { return *executable_; }
  const std::shared_ptr<MemoryPool>& pool() const { return pool_; }

 private:
  RetValue Execute(const VMFunction& function, PackedArgs args);
  PackedValue Read(Operand operand, const std::vector<RetValue>& registers);
  void Call(const Instruction& instruction, std::vector<PackedValue>& values, RetValue* result);

  std::shared_ptr<const Executable> executable_;
  std::vector<PackedFunc> functions_;
  std::shared_ptr<MemoryPool> pool_ = std::make_shared<MemoryPool>();
  std::unordered_map<uint32_t, VMExtension> extensions_;
  PackedFunc instrument_;
  const Instruction* current_call_ = nullptr;
  int depth_ = 0;
};

}  // namespace loopscope::inline vm
