#pragma once

#include <cstdint>
#include <functional>

// The one thread pool. It is OpenMP's, so that libraries which use OpenMP share its threads.

namespace loopscope {

/// The number of processors that this process may use.
int ProcessorCount();

/// Sets how many threads the parallel loops started by the calling thread use.
void SetThreadCount(int threads);

/// Splits [0, count) into one range a thread and runs `task(begin, end)` on each. Inside another
/// parallel loop it stays on the calling thread. If tasks throw, the one with the lowest range
/// wins.
void ParallelFor(int64_t count, const std::function<void(int64_t, int64_t)>& task);

}  // namespace loopscope
