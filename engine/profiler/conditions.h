#pragma once

#include <sched.h>

#include <cstddef>
#include <vector>

#include "runtime/memory.h"

// What a run's settings do to the machine before it is timed.

namespace loopscope::inline profiler {

/// The size of one processor's cache of level 2 or 3, or a usual one if the system does not say.
size_t CacheBytes(int level);

/// Keeps each of the pool's threads on one processor for as long as it lives.
class PinnedThreads {
 public:
  PinnedThreads();
  PinnedThreads(const PinnedThreads&) = delete;
  PinnedThreads& operator=(const PinnedThreads&) = delete;
  ~PinnedThreads();

 private:
  cpu_set_t allowed_{};
};

/// Pushes a program's data out of the caches, by having each thread read twice as much as they
/// hold.
class CacheFlusher {
 public:
  CacheFlusher();

  void Flush() const;

 private:
  HostMemory memory_;
};

}  // namespace loopscope::inline profiler
