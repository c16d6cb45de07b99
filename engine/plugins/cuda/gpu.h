#pragma once

#include "plugins/cuda/device_clock.h"

namespace loopscope::cuda_backend {

/// The first GPU that the driver shows, with its context current on this thread.
struct Gpu {
  /// The error says why there is none.
  Gpu();

  static std::shared_ptr<MemoryPool> NewPool();
  /// As in `Accelerator`.
  std::unique_ptr<DeviceGraph> Capture(const std::function<void()>& work);

  std::string name;
  std::string architecture;
  int threads_per_multiprocessor = 0;
  std::shared_ptr<Stream> stream;
  std::shared_ptr<DeviceClock> clock;
  /// During a capture, that of the graph.
  std::shared_ptr<MemoryPool> pool = NewPool();
};

}  // namespace loopscope::cuda_backend
