#include "runtime/thread_pool.h"

#include <omp.h>

#include <algorithm>
#include <exception>
#include <mutex>

namespace loopscope {

int ProcessorCount() { return omp_get_num_procs(); }

void SetThreadCount(int threads) { omp_set_num_threads(threads); }

void ParallelFor(int64_t count, const std::function<void(int64_t, int64_t)>& task) {
  if (count <= 0) return;
  if (count == 1 || omp_in_parallel() != 0 || omp_get_max_threads() == 1) {
    task(0, count);
    return;
  }
  std::mutex mutex;
  std::exception_ptr failure;
  int64_t failed_at = count;
#pragma omp parallel
  {
    const int64_t threads = omp_get_num_threads();
    const int64_t thread = omp_get_thread_num();
    const int64_t begin = count / threads * thread + std::min(thread, count % threads);
    const int64_t end = begin + count / threads + (thread < count % threads ? 1 : 0);
    try {
      if (begin < end) task(begin, end);
    } catch (...) {  // An exception that left the parallel region would end the process.
      const std::scoped_lock lock(mutex);
      if (begin < failed_at) failure = std::current_exception();
      failed_at = std::min(failed_at, begin);
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace loopscope
