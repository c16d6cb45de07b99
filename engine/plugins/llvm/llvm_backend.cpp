#include <memory>

#include "backend/backend.h"
#include "backend/signature.h"
#include "plugins/llvm/host_calls.h"
#include "plugins/llvm/jit.h"

namespace loopscope::llvm_backend {
namespace {

class LlvmKernel final : public CompiledKernel {
 public:
  LlvmKernel(KernelSignature signature, std::shared_ptr<const MachineCode> code) : code_(code) {
    function_ = PackedFunc([signature = std::move(signature), code = std::move(code)](
                               PackedArgs args, RetValue* /*rv*/) {
      // Kept, so that a call allocates nothing; but taken, since binding a deferred tensor may run
      // another kernel.
      thread_local std::vector<int64_t> spare;
      std::vector<int64_t> slots = std::move(spare);
      slots.resize(signature.vars().size());
      signature.Bind(args, slots);
      const ScratchScope scratch;
      code->entry()(slots.data());
      spare = std::move(slots);
    });
  }

  PackedFunc function() const override { return function_; }
  bool is_from_cache() const override { return code_->is_from_cache(); }
  std::vector<CompileNote> Notes() const override { return code_->Notes(); }
  std::vector<Listing> Listings() const override { return code_->Listings(); }
  std::vector<AddressRange> AddressMap() const override { return code_->AddressMap(); }
  std::map<FrameId, LoopFate> LoopFates() const override { return code_->LoopFates(); }
  std::map<FrameId, std::vector<std::string>> WhyNotVectorised() const override {
    return code_->WhyNotVectorised();
  }

 private:
  std::shared_ptr<const MachineCode> code_;
  PackedFunc function_;
};

class LlvmBackend final : public Backend, public BackendConfig {
 public:
  std::string id() override { return "llvm"; }
  std::string reason() const override { return reason_; }
  bool supportPermutation() override { return true; }
  bool supportDynamicTensor() override { return true; }
  bool supportFP16() override { return true; }
  Timer timer() override { return make_object<CpuTimerNode>(); }

  bool initialize() override {
    try {
      jit_ = MakeJit();
    } catch (const Error& error) {
      reason_ = error.message();
    }
    return jit_ != nullptr;
  }

  BackendConfig& config() override { return *this; }

  std::unique_ptr<CompiledKernel> Compile(const PrimFunc& kernel, Checks checks) override {
    std::vector<LoweringStep> steps = LoweringSteps(kernel, checks);
    KernelSignature signature(steps.back().kernel);
    auto code = CompileToMachineCode(jit_, std::move(steps), signature.vars(), checks);
    return std::make_unique<LlvmKernel>(std::move(signature), std::move(code));
  }

 private:
  std::shared_ptr<Jit> jit_;
  std::string reason_;
};

}  // namespace
}  // namespace loopscope::llvm_backend

loopscope::Backend* loopscope_backend_create() { return new loopscope::llvm_backend::LlvmBackend; }
