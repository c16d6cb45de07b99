#pragma once

#include "plugins/cuda/device_code.h"
#include "plugins/cuda/gpu.h"

namespace loopscope::cuda_backend {

/// Code that has been loaded on the GPU, with its constants.
class LoadedKernel {
 public:
  LoadedKernel(std::shared_ptr<Gpu> gpu, cuda_c::CudaSource source);

  /// With `Checks::kOn` it waits for each launch.
  void Call(PackedArgs args, Checks checks) const;

  const Binary& binary() const { return binary_; }

 private:
  void RequireNoFault() const;

  std::shared_ptr<Gpu> gpu_;
  Binary binary_;
  std::shared_ptr<CUmod_st> module_;
  std::vector<CUfunction> functions_;  // By launch.
  std::vector<NDArray> constants_;     // By buffer.
};

}  // namespace loopscope::cuda_backend
