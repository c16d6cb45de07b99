#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "profiler/sampling/sample_log.h"

namespace loopscope::inline profiler {

/// Interrupts each of the pool's threads at even intervals, and logs where it was. The code that
/// is measured is not changed. It starts paused, and a pause does not restart the interval, so runs
/// that are shorter than one are still sampled evenly.
class Sampler {
 public:
  static constexpr int64_t kFirstPeriodNanos = 1'000'000;

  virtual ~Sampler() = default;

  /// Only while it is paused.
  virtual void SetPeriod(int64_t nanos) = 0;
  virtual void Resume() = 0;
  virtual void Pause() = 0;
  /// Brings the log up to date.
  virtual void Flush() {}
};

/// The system's id of each of the pool's threads, by worker.
std::vector<pid_t> PoolThreadIds();

/// Through the kernel's perf events. Where they are denied, this is a run error with the reason.
std::unique_ptr<Sampler> MakePerfSampler(SampleLog& log);
/// Says why `perf_event_open` failed with this `errno`, and what to change. `paranoid` is the value
/// of `kernel.perf_event_paranoid`, if the system has that setting.
std::string ExplainPerfFailure(int cause, std::optional<int> paranoid);
/// Through timers and signals, which cost more. Only one can exist at a time.
std::unique_ptr<Sampler> MakeTimerSampler(SampleLog& log);

/// The nanoseconds that one sample takes from a thread: a few thousand, or in a virtual machine
/// tens of thousands. It changes the sampler's period.
int64_t MeasureSampleCost(Sampler& sampler);

}  // namespace loopscope::inline profiler
