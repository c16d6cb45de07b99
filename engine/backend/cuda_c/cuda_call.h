#pragma once

#include <optional>

#include "backend/cuda_c/cuda_source.h"
#include "ir/integer_ops.h"

namespace loopscope::inline backend::cuda_c {

/// What one call of a kernel passes to each of its launches.
class CudaCall {
 public:
  /// `constants` has the data of each of the source's buffers that has any, in the memory of
  /// `pool`. The other buffers are taken from `pool` for as long as this lives.
  CudaCall(const CudaSource& source, PackedArgs args, std::span<const NDArray> constants,
           const std::shared_ptr<MemoryPool>& pool);
  CudaCall(const CudaCall&) = delete;
  CudaCall& operator=(const CudaCall&) = delete;

  /// The address of each parameter's value.
  void** parameters() { return addresses_.data(); }
  /// Nothing if the launch has no threads.
  std::optional<std::array<int64_t, 3>> Grid(const CudaLaunch& launch) const;

 private:
  std::vector<int64_t> words_;
  std::vector<void*> addresses_;
  SizeBindings sizes_;
  std::vector<NDArray> scratch_;
};

/// Whether some launch has a symbolic extent along y or z, where a grid is short.
bool GridMayNotFit(const CudaSource& source);
/// Why no GPU can launch the grids of a call with these arguments; or nothing.
std::optional<std::string> GridRefusal(const CudaSource& source, PackedArgs args);

/// Throws the error of the check that failed first, if `fault` says that any did.
void ThrowAnyFault(const CudaSource& source, const NDArrayNode& fault);

}  // namespace loopscope::inline backend::cuda_c
