#include "support/parallel.h"

#include "platform/cgroup.h"
#include "platform/scheduler.h"
#include "support/progress.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace loopscope::inline support {

size_t WorkerCount() {
  static const size_t kCount = [] {
    const auto allowed = static_cast<double>(platform::AllowedProcessors().size());
    const double quota = std::ceil(platform::Cgroup().CpuQuota().value_or(allowed));
    return static_cast<size_t>(std::max(1.0, std::min(allowed, quota)));
  }();
  return kCount;
}

void InParallel(size_t count, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  std::atomic_flag failed;
  std::exception_ptr failure;
  const auto take_turns = [&, progress = CancellationScope::Current()] {
    const CancellationScope scope(progress);
    try {
      for (size_t index = next++; index < count; index = next++) {
        StopIfCancelled();
        work(index);
      }
    } catch (...) {
      next = count;
      if (!failed.test_and_set()) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers(std::clamp<size_t>(count, 1, WorkerCount()) - 1);
    for (std::jthread& helper : helpers) helper = std::jthread(take_turns);
    take_turns();
  }
  if (failure) std::rethrow_exception(failure);
}

void InPipeline(size_t slots, const std::function<bool(size_t)>& produce,
                const std::function<void(size_t)>& work,
                const std::function<void(size_t)>& consume) {
  std::mutex mutex;
  std::condition_variable changed;
  std::vector<bool> is_ready(slots);
  size_t produced = 0;
  size_t consumed = 0;
  bool producing = false;
  bool consuming = false;
  bool ended = false;
  bool failed = false;

  // No thread has a role. Each does what is due, so that none sleeps while there is work.
  const auto take_turns = [&] {
    std::unique_lock lock(mutex);
    const auto unlocked = [&](const auto& stage) {
      lock.unlock();
      changed.notify_all();
      stage();
      lock.lock();
    };
    while (!failed && (!ended || consumed < produced)) {
      if (const size_t due = consumed % slots; !consuming && is_ready[due]) {
        consuming = true;
        unlocked([&] { consume(due); });
        consuming = is_ready[due] = false;
        ++consumed;
      } else if (!producing && !ended && produced - consumed < slots) {
        const size_t slot = produced % slots;
        bool has_item = producing = true;
        unlocked([&] { has_item = produce(slot); });
        producing = false;
        ended = !has_item;
        if (ended) continue;
        ++produced;
        unlocked([&] { work(slot); });
        is_ready[slot] = true;
      } else {
        changed.wait(lock);
      }
    }
    changed.notify_all();
  };
  InParallel(WorkerCount(), [&](size_t /*worker*/) {
    try {
      take_turns();
    } catch (...) {
      const std::scoped_lock lock(mutex);
      failed = true;
      changed.notify_all();
      throw;
    }
  });
}

}  // namespace loopscope::inline support
