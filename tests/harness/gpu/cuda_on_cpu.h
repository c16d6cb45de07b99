#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace loopscope::test {

/// Generated CUDA text, compiled for the CPU, with a fibre for each thread of a block.
///
/// A thread runs until its next barrier before another starts, so a missing barrier shows whenever
/// it matters in one of the two orders. Shared memory starts each block as NaNs.
class CudaOnCpu {
 public:
  using Extents = std::array<int64_t, 3>;

  explicit CudaOnCpu(const std::string& text);

  bool Has(const std::string& function) const;
  std::vector<int> ParameterBytes(const std::string& function) const;
  /// A trap, or a barrier that only some threads come to, is a run error.
  void Launch(const std::string& function, const Extents& grid, const Extents& threads,
              void** parameters, bool backward) const;

 private:
  void* library_;
  bool needs_stacks_;
};

}  // namespace loopscope::test
