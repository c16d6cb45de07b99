#pragma once

#include <cstdint>
#include <functional>
#include <optional>

namespace loopscope::platform {

/// What the processor's counters saw of one thread, in user space.
struct EventCounts {
  int64_t cpu_ns = 0;
  int64_t cycles = 0;
  std::optional<int64_t> instructions;
  std::optional<int64_t> level1_misses;  ///< Of reads from the data cache.
  std::optional<int64_t> last_level_misses;
};

/// Counts the calling thread's events while it does `work`. Most virtual machines have no counters,
/// and then it gives nothing and does not call `work`.
std::optional<EventCounts> CountEvents(const std::function<void()>& work);

/// The calling thread's cycles in a second, from the time that a chain of integer multiplications
/// takes. It is nothing on a processor for which their latency is not known.
std::optional<double> ProbeClock();

}  // namespace loopscope::platform
