#include "backend/reference/reference_backend.h"

#include "backend/reference/interpreter.h"
#include "ir/printer/script.h"
#include "object/registry.h"

namespace loopscope::inline backend {
namespace {

class ReferenceConfig final : public BackendConfig {
 public:
  std::string id() override { return "reference"; }
  bool initialize() override { return true; }
  bool supportPermutation() override { return true; }
  bool supportDynamicTensor() override { return true; }
  bool supportFP16() override { return true; }
  Timer timer() override { return make_object<CpuTimerNode>(); }
};

class InterpretedKernel final : public CompiledKernel {
 public:
  explicit InterpretedKernel(const PrimFunc& kernel)
      : kernel_(kernel), function_(Interpret(ScalariseVectors(kernel))) {}

  PackedFunc function() const override { return function_; }
  std::vector<Listing> Listings() const override {
    Listing listing = PrintListing({kernel_}, Dialect::kClassic);
    listing.title = "As written";
    return {listing};
  }

 private:
  PrimFunc kernel_;
  PackedFunc function_;
};

class ReferenceBackend final : public Backend {
 public:
  BackendConfig& config() override { return config_; }
  std::unique_ptr<CompiledKernel> Compile(const PrimFunc& kernel, Checks /*always on*/) override {
    return std::make_unique<InterpretedKernel>(kernel);
  }

 private:
  ReferenceConfig config_;
};

// (kernel, arguments...). Constant folding, which lies below the backends, finds it by name.
void RunOnce(PackedArgs args, RetValue* rv) {
  Interpret(args[0].As<PrimFunc>()).CallPacked(args.subspan(1), rv);
}

[[maybe_unused]] const bool kRunRegistered =
    Registry::Register("backend.reference.run", PackedFunc(RunOnce));

}  // namespace

std::unique_ptr<Backend> MakeReferenceBackend() { return std::make_unique<ReferenceBackend>(); }

}  // namespace loopscope::inline backend
