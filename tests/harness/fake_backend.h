#pragma once

#include <functional>
#include <string>

#include "backend/reference/reference_backend.h"

namespace loopscope::test {

/// The reference backend under another name, with answers that a test chooses.
struct FakeBackend : Backend, BackendConfig {
  struct Kernel : CompiledKernel {
    explicit Kernel(PackedFunc code) : code(std::move(code)) {}
    PackedFunc function() const override { return code; }
    std::vector<Listing> Listings() const override { return {}; }
    PackedFunc code;
  };

  explicit FakeBackend(std::string name) : name(std::move(name)) {}

  std::string id() override { return name; }
  bool initialize() override { return ++initialised > 0 && usable; }
  std::string reason() const override { return "the device is switched off"; }
  bool supportPermutation() override { return permutation; }
  bool supportDynamicTensor() override { return dynamic; }
  bool supportFP16() override { return float16; }
  Timer timer() override { return ++timers, make_object<CpuTimerNode>(); }
  void sync() const override { ++syncs; }

  BackendConfig& config() override { return *this; }
  std::optional<std::string> Refusal(const PrimFunc& kernel) override {
    return kernel->name == refused ? std::optional("it dislikes the name") : std::nullopt;
  }
  std::unique_ptr<CompiledKernel> Compile(const PrimFunc& kernel, Checks checks) override {
    const PackedFunc real = MakeReferenceBackend()->Compile(kernel, checks)->function();
    return std::make_unique<Kernel>(
        PackedFunc([real, after = after_call](PackedArgs args, RetValue* rv) {
          real.CallPacked(args, rv);
          if (after) after(args);
        }));
  }

  std::string name;
  std::string refused;
  bool usable = true;
  bool permutation = true;
  bool dynamic = true;
  bool float16 = true;
  std::function<void(PackedArgs)> after_call;
  int initialised = 0;
  int timers = 0;
  mutable int syncs = 0;
};

}  // namespace loopscope::test
