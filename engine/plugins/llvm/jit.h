#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "backend/backend.h"

namespace loopscope::llvm_backend {

/// LLVM's ORC JIT and a target machine for the host processor.
struct Jit;

std::shared_ptr<Jit> MakeJit();

/// One kernel, loaded into this process until the last owner lets go.
class MachineCode {
 public:
  using Entry = void (*)(const int64_t* slots);

  virtual ~MachineCode() = default;

  virtual Entry entry() const = 0;
  virtual bool is_from_cache() const = 0;
  virtual std::vector<CompileNote> Notes() const = 0;
  virtual std::vector<Listing> Listings() const = 0;
  virtual std::vector<AddressRange> AddressMap() const = 0;
  virtual std::map<FrameId, LoopFate> LoopFates() const = 0;
  virtual std::map<FrameId, std::vector<std::string>> WhyNotVectorised() const = 0;
};

/// Optimises at O3 and loads. `slots` is the kernel's `KernelSignature::vars()`.
std::shared_ptr<const MachineCode> CompileToMachineCode(std::shared_ptr<Jit> jit,
                                                        std::vector<LoweringStep> steps,
                                                        const std::vector<Var>& slots,
                                                        Checks checks);

}  // namespace loopscope::llvm_backend
