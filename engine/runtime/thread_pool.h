#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "support/source_position.h"

// The one thread pool. It is OpenMP's, so that libraries which use OpenMP share its threads.

namespace loopscope::inline runtime {

/// The number of processors that this process may use.
int ProcessorCount();

/// Sets how many threads the parallel loops started by the calling thread use.
void SetThreadCount(int threads);
int ThreadCount();

/// Runs `task(worker)` once on each of those threads. The caller is worker 0. It must not throw.
void OnEachThread(const std::function<void(int)>& task);

/// Splits [0, count) into one range a thread and runs `task(begin, end)` on each. Inside another
/// parallel loop it stays on the calling thread. If tasks throw, the one with the lowest range
/// wins. Without a `loop` it is never timed.
void ParallelFor(FrameId loop, int64_t count, const std::function<void(int64_t, int64_t)>& task);

/// One execution of a parallel loop, on the host's clock.
struct ParallelLaunch {
  /// A cache line each, as the workers write them at the same time.
  struct alignas(64) Worker {
    int64_t start = 0;
    int64_t end = 0;  ///< 0 if it had no iterations.
  };
  FrameId loop = kNoFrame;
  int64_t nanos = 0;
  std::span<const Worker> workers;
};

class ParallelObserver {
 public:
  /// Asked before each launch.
  virtual bool WantsTimed(FrameId loop) = 0;
  virtual void Launched(const ParallelLaunch& launch) = 0;

 protected:
  ~ParallelObserver() = default;
};

/// Has the outermost parallel loops of the calling thread timed; or with null, no longer.
void ObserveParallelLoops(ParallelObserver* observer);

}  // namespace loopscope::inline runtime
