#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "platform/cgroup.h"
#include "platform/scheduler.h"
#include "record/record.h"

// Notices that the rest of the machine took time from a measurement.
//
// CPU time falls short of wall time for two reasons. A thread may have nothing to do, as when a
// worker sleeps between parallel loops or the host waits for a GPU, which is no disturbance. Or it
// may be ready to run and have no processor. Linux counts only the second in a thread's scheduler
// statistics, so that is what is measured, for the thread that suffers most: a parallel loop is as
// slow as its slowest worker.
//
// The run's own threads also make each other wait, if there are more of them than processors. So
// waiting counts only as far as other processes used those processors, or a CPU quota stopped the
// threads. A hypervisor takes time without the scheduler's knowledge, so its steal time is added.
//
// This cannot see a neighbour that takes no processor from the run but slows it, through a shared
// core, a cache or the memory bus.

namespace loopscope::inline profiler {

/// The system's running totals at one moment. Those that it does not offer are nothing.
struct LoadCounters {
  int64_t wall_ns = 0;
  int64_t cpu_ns = 0;
  int64_t involuntary_switches = 0;
  int64_t sleeps = 0;                    ///< Voluntary context switches.
  int threads = 1;                       ///< Of the pool.
  std::map<int64_t, int64_t> waited_ns;  ///< For a processor, by thread. It may be empty.
  std::optional<platform::ProcessorTimes> processors;  ///< Of those that the run may use.
  std::optional<int64_t> throttled_ns;
};

class LoadMeter {
 public:
  /// It watches the processors that the calling thread may use now.
  LoadMeter();

  LoadCounters Read() const;

 private:
  std::vector<int> allowed_;
  platform::Cgroup cgroup_;
};

MachineLoad LoadBetween(const LoadCounters& before, const LoadCounters& after);

/// The share of its wall time that a run must lose to be disturbed: a tenth, or the percentage in
/// the variable `LOOPSCOPE_BUSY_LIMIT`. It is nothing if that is "off".
std::optional<double> BusyLimit();

bool IsDisturbed(const MachineLoad& load, std::optional<double> limit);

/// A short measurement can fit into one time slice however busy the machine is. So this spins, on
/// the calling thread or on the whole pool, until enough time has passed since `before` to tell.
void KeepBusyUntilJudged(const LoadCounters& before, bool on_pool);

}  // namespace loopscope::inline profiler
