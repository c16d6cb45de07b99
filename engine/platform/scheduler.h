#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

// Where threads may run, and what the system's scheduler has counted.

namespace loopscope::platform {

using ThreadId = int;

ThreadId CurrentThreadId();

/// The numbers of the processors that the calling thread may use, in order.
std::vector<int> AllowedProcessors();
/// Keeps the calling thread on these processors. Returns 0, or the `errno` of the failure.
int AllowProcessors(std::span<const int> processors);

/// The running totals of all threads of this process.
struct ProcessUsage {
  int64_t cpu_ns = 0;
  int64_t involuntary_switches = 0;
  int64_t voluntary_switches = 0;
};
ProcessUsage ReadProcessUsage();

/// For how long each thread of this process has been ready to run without a processor. It is empty
/// if the system does not keep count.
std::map<int64_t, int64_t> ReadRunQueueWaits();

/// Running totals, summed over some processors. They move in steps of `ClockTickNanos`.
struct ProcessorTimes {
  int count = 0;
  int64_t idle_ns = 0;
  int64_t stolen_ns = 0;  ///< By a hypervisor.
};
/// Nothing if the system does not show the real times of these processors.
std::optional<ProcessorTimes> ReadProcessorTimes(std::span<const int> processors);
int64_t ClockTickNanos();

}  // namespace loopscope::platform
