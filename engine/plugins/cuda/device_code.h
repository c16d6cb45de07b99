#pragma once

#include "backend/cuda_c/cuda_source.h"
#include "plugins/cuda/nvrtc.h"

namespace loopscope::cuda_backend {

/// A kernel that has been compiled for one architecture, which needs no GPU.
struct Binary {
  Binary(cuda_c::CudaSource written, const std::string& architecture);

  const std::string& name() const { return source.steps[0].kernel->name; }
  /// One for each pass, then the CUDA C, and then the PTX.
  std::vector<Listing> Listings() const;

  cuda_c::CudaSource source;
  NvrtcResult compiled;
  std::vector<DeviceFunction> functions;  ///< By launch.
};

}  // namespace loopscope::cuda_backend
