#include "runtime/thread_pool.h"

#include <omp.h>

#include <algorithm>
#include <exception>
#include <mutex>
#include <utility>
#include <vector>

#include "runtime/timer.h"

namespace loopscope::inline runtime {
namespace {

thread_local ParallelObserver* parallel_observer = nullptr;

void RunShares(int64_t count, const std::function<void(int64_t, int64_t)>& task,
               std::span<ParallelLaunch::Worker> times) {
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
      const int64_t start = times.empty() ? 0 : HostClockNanos();
      if (begin < end) task(begin, end);
      if (!times.empty()) times[thread] = {start, begin < end ? HostClockNanos() : 0};
    } catch (...) {  // An exception that left the parallel region would end the process.
      const std::scoped_lock lock(mutex);
      if (begin < failed_at) failure = std::current_exception();
      failed_at = std::min(failed_at, begin);
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

int ProcessorCount() { return omp_get_num_procs(); }

void SetThreadCount(int threads) { omp_set_num_threads(threads); }

int ThreadCount() { return omp_get_max_threads(); }

void OnEachThread(const std::function<void(int)>& task) {
#pragma omp parallel
  task(omp_get_thread_num());
}

void ObserveParallelLoops(ParallelObserver* observer) { parallel_observer = observer; }

void ParallelFor(FrameId loop, int64_t count, const std::function<void(int64_t, int64_t)>& task) {
  if (count <= 0) return;
  if (count == 1 || omp_in_parallel() != 0) return task(0, count);
  const bool is_alone = omp_get_max_threads() == 1;
  ParallelObserver* const observer = std::exchange(parallel_observer, nullptr);  // For inner loops.
  if (observer == nullptr || loop == kNoFrame || !observer->WantsTimed(loop)) {
    is_alone ? task(0, count) : RunShares(count, task, {});
    parallel_observer = observer;
    return;
  }
  thread_local std::vector<ParallelLaunch::Worker> workers;
  workers.resize(omp_get_max_threads());
  const int64_t start = HostClockNanos();
  is_alone ? task(0, count) : RunShares(count, task, workers);
  const int64_t end = HostClockNanos();
  if (is_alone) workers[0] = {start, end};
  parallel_observer = observer;
  observer->Launched({loop, end - start, workers});
}

}  // namespace loopscope::inline runtime
