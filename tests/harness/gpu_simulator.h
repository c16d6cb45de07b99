#pragma once

#include <functional>

#include "tests/harness/fake_backend.h"

namespace loopscope::test {

/// Runs the generated CUDA text itself, compiled for the CPU, with a fibre for each thread of a
/// block.
///
/// A thread runs until its next barrier before another starts, so a missing barrier shows whenever
/// it matters in one of the two orders. Shared memory starts each block as NaNs.
struct GpuSimulator : FakeBackend {
  GpuSimulator() : FakeBackend("simulator") {}

  std::unique_ptr<CompiledKernel> Compile(const PrimFunc& kernel, Checks checks) override;

  bool runs_backward = false;
  /// Sees each text before it is compiled, and may change it.
  std::function<void(std::string&)> edit;
};

}  // namespace loopscope::test
