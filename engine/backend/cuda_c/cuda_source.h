#pragma once

#include <array>

#include "backend/signature.h"
#include "passes/lower.h"
#include "support/listing.h"

// CUDA C for a kernel. Writing it needs no toolkit.

namespace loopscope::inline backend::cuda_c {

inline constexpr int64_t kMaxBlocksOnYOrZ = 65535;

struct CudaLaunch {
  std::string function;
  std::array<PrimExpr, 3> grid;  ///< In the kernel's sizes and integer parameters.
  std::array<int64_t, 3> block{1, 1, 1};
};

/// Memory on the device that the launches share.
struct CudaBuffer {
  DataType dtype;
  Array<PrimExpr> extents;
  NDArray data;  ///< If it is constant.
};

struct CudaSource {
  std::vector<LoweringStep> steps;
  KernelSignature signature;
  /// Each function takes the signature's slots, and then a pointer to each of these.
  std::vector<CudaBuffer> buffers;
  std::vector<CudaLaunch> launches;  ///< In order.
  Listing listing;                   ///< Each row has the frame and the line that it came from.
  /// The `CheckNode`s and assertions that it tests. If there are any, the last buffer is the fault:
  /// zeros until one fails, and then its number from 1, its value and its limit.
  std::vector<ObjectRef> checks;
};

/// What a GPU cannot do is an input error, with its place.
CudaSource WriteCudaSource(const PrimFunc& kernel, Checks checks = Checks::kOff);

}  // namespace loopscope::inline backend::cuda_c
