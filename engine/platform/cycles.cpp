#include "platform/cycles.h"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "platform/descriptor.h"

namespace loopscope::platform {
namespace {

class Counter {
 public:
  Counter(uint32_t type, uint64_t event) {
    perf_event_attr wanted{};
    wanted.size = sizeof wanted;
    wanted.type = type;
    wanted.config = event;
    wanted.exclude_kernel = wanted.exclude_hv = 1;
    wanted.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    file_ = Descriptor(
        static_cast<int>(syscall(SYS_perf_event_open, &wanted, 0, -1, -1, PERF_FLAG_FD_CLOEXEC)));
  }

  bool is_open() const { return file_.is_open(); }

  // Nothing if it had to take turns with other events, since it would then be an extrapolation.
  std::optional<int64_t> Read() const {
    std::array<int64_t, 3> values{};  // The count, and the times that it was enabled and running.
    if (read(file_.get(), values.data(), sizeof values) != sizeof values || values[2] < values[1])
      return std::nullopt;
    return values[0];
  }

 private:
  Descriptor file_;
};

}  // namespace

std::optional<EventCounts> CountEvents(const std::function<void()>& work) {
  if (!Counter(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES).is_open()) return std::nullopt;
  const std::array counters{
      Counter(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK),
      Counter(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES),
      Counter(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS),
      Counter(PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_L1D | PERF_COUNT_HW_CACHE_OP_READ << 8 |
                                      PERF_COUNT_HW_CACHE_RESULT_MISS << 16),
      Counter(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES)};
  std::array<std::optional<int64_t>, counters.size()> counts;
  std::ranges::transform(counters, counts.begin(), &Counter::Read);
  work();
  for (size_t i = 0; i < counts.size(); ++i) {
    const std::optional<int64_t> now = counters[i].Read();
    counts[i] = now && counts[i] ? std::optional(*now - counts[i].value_or(0)) : std::nullopt;
  }
  const auto& [nanos, cycles, instructions, level1, last_level] = counts;
  if (!nanos || !cycles || *nanos <= 0 || *cycles <= 0) return std::nullopt;
  return EventCounts{*nanos, *cycles, instructions, level1, last_level};
}

std::optional<double> ProbeClock() {
#if defined(__x86_64__)
  constexpr int kLatency = 3;  // On Intel's Core since 2008, and on AMD's Zen.
  constexpr int kRounds = 10'000;
  constexpr int kTries = 7;
  double best = 0;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    int64_t value = 3;
    const auto start = std::chrono::steady_clock::now();
    for (int round = 0; round < kRounds; ++round)
      asm volatile(".rept 16; imul %0, %0; .endr" : "+r"(value) : : "memory");
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    best = std::max(best, 16.0 * kLatency * kRounds / took.count());
  }
  return best;
#else
  return std::nullopt;
#endif
}

}  // namespace loopscope::platform
