#pragma once

#include <cstddef>
#include <vector>

#include "runtime/memory.h"

// What a run's settings do to the machine before it is timed.

namespace loopscope::inline profiler {

/// Keeps each of the pool's threads on one processor for as long as it lives.
class PinnedThreads {
 public:
  PinnedThreads();
  PinnedThreads(const PinnedThreads&) = delete;
  PinnedThreads& operator=(const PinnedThreads&) = delete;
  ~PinnedThreads();

 private:
  std::vector<int> allowed_;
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
