#pragma once

#include <functional>

#include "backend/cuda_c/cuda_call.h"
#include "tests/harness/fake_backend.h"
#include "tests/harness/gpu/cuda_on_cpu.h"

namespace loopscope::test {

/// A backend that runs the generated CUDA text itself on host tensors. It needs no toolkit.
struct GpuSimulator : FakeBackend {
  GpuSimulator() : FakeBackend("simulator") {}

  std::unique_ptr<CompiledKernel> Compile(const PrimFunc& kernel, Checks checks) override {
    const auto source =
        std::make_shared<cuda_c::CudaSource>(cuda_c::WriteCudaSource(kernel, checks));
    std::string text = source->listing.text;
    if (edit) edit(text);
    if (on_compile && checks == Checks::kOff) on_compile(kernel);
    return std::make_unique<Kernel>(
        PackedFunc([this, source, code = CudaOnCpu(text)](PackedArgs args, RetValue*) {
          std::vector<NDArray> constants;
          for (const cuda_c::CudaBuffer& buffer : source->buffers) constants.push_back(buffer.data);
          cuda_c::CudaCall call(*source, args, constants, nullptr);
          for (const cuda_c::CudaLaunch& launch : source->launches) {
            if (const auto grid = call.Grid(launch))
              code.Launch(launch.function, *grid, launch.block, call.parameters(), runs_backward);
          }
          if (!source->checks.empty()) cuda_c::ThrowAnyFault(*source, *constants.back());
        }));
  }

  bool runs_backward = false;
  std::function<void(const PrimFunc&)> on_compile;
  /// Sees each text before it is compiled, and may change it.
  std::function<void(std::string&)> edit;
};

}  // namespace loopscope::test
