#pragma once

#include "plugins/cuda/device_clock.h"

namespace loopscope::cuda_backend {

/// The first GPU that the driver shows. Asking for this makes no context.
struct GpuDescription {
  /// The error says why there is none.
  static GpuDescription Query();

  CUdevice device = 0;
  std::string name;
  std::string architecture;
  int threads_per_multiprocessor = 0;
};

/// A GPU in use, with its context current on the thread that made this.
struct Gpu : GpuDescription {
  /// A GPU that is full, or is kept for another process, is a run error.
  explicit Gpu(GpuDescription description);

  std::shared_ptr<MemoryPool> NewPool() const;
  /// As in `Accelerator`.
  std::unique_ptr<DeviceGraph> Capture(const std::function<void()>& work);

  std::shared_ptr<Stream> stream;
  std::shared_ptr<DeviceClock> clock;
  /// During a capture, that of the graph.
  std::shared_ptr<MemoryPool> pool = NewPool();
};

}  // namespace loopscope::cuda_backend
