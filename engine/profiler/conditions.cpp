#include "profiler/conditions.h"

#include <unistd.h>

#include <atomic>
#include <cstring>

#include "runtime/thread_pool.h"

namespace loopscope::inline profiler {

size_t CacheBytes(int level) {
  const long bytes = sysconf(level == 2 ? _SC_LEVEL2_CACHE_SIZE : _SC_LEVEL3_CACHE_SIZE);
  // Some report the third level of the whole package, of which a core can use only a part.
  constexpr size_t kLargest = size_t{128} << 20;
  return bytes > 0 ? std::min<size_t>(bytes, kLargest) : size_t{level == 2 ? 1U : 32U} << 20;
}

PinnedThreads::PinnedThreads() {
  std::vector<int> processors;
  sched_getaffinity(0, sizeof allowed_, &allowed_);
  for (int processor = 0; processor < CPU_SETSIZE; ++processor) {
    if (CPU_ISSET(processor, &allowed_)) processors.push_back(processor);
  }
  std::atomic<int> failure = processors.empty() ? EINVAL : 0;
  OnEachThread([&](int worker) {
    if (processors.empty()) return;
    cpu_set_t one{};
    CPU_SET(processors[worker % processors.size()], &one);
    if (sched_setaffinity(0, sizeof one, &one) != 0) failure = errno;
  });
  if (failure != 0) throw RunError({}, "threads cannot be pinned: {}", std::strerror(failure));
}

PinnedThreads::~PinnedThreads() {
  OnEachThread([this](int /*worker*/) { sched_setaffinity(0, sizeof allowed_, &allowed_); });
}

CacheFlusher::CacheFlusher() : memory_(2 * CacheBytes(3), "the memory that flushes the caches") {
  // Pages that were never written would all be the same page.
  std::memset(memory_.data(), 1, memory_.size());
}

void CacheFlusher::Flush() const {
  constexpr size_t kCacheLine = 64;
  OnEachThread([this](int /*worker*/) {
    const volatile std::byte* bytes = memory_.data();
    for (size_t i = 0; i < memory_.size(); i += kCacheLine) static_cast<void>(bytes[i]);
  });
}

}  // namespace loopscope::inline profiler
