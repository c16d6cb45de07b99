#include "profiler/conditions.h"

#include <atomic>
#include <cstring>

#include "platform/scheduler.h"
#include "platform/target.h"
#include "runtime/thread_pool.h"
#include "support/error.h"

namespace loopscope::inline profiler {

PinnedThreads::PinnedThreads() : allowed_(platform::AllowedProcessors()) {
  std::atomic<int> failure = allowed_.empty() ? EINVAL : 0;
  OnEachThread([&](int worker) {
    if (allowed_.empty()) return;
    if (const int cause = platform::AllowProcessors({&allowed_[worker % allowed_.size()], 1}))
      failure = cause;
  });
  if (failure != 0) throw RunError({}, "threads cannot be pinned: {}", std::strerror(failure));
}

PinnedThreads::~PinnedThreads() {
  OnEachThread([this](int /*worker*/) { platform::AllowProcessors(allowed_); });
}

CacheFlusher::CacheFlusher()
    : memory_(2 * platform::HostTarget().level3_bytes, "the memory that flushes the caches") {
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
