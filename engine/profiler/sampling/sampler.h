#pragma once

#include <memory>

#include "profiler/sampling/sample_counts.h"

namespace loopscope {

/// Interrupts each of the pool's threads at even intervals, and counts where it was. The code that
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
  /// Brings the counts up to date.
  virtual void Flush() {}
};

/// Through the kernel's perf events. Where they are denied, this is a run error with the reason.
std::unique_ptr<Sampler> MakePerfSampler(SampleCounts& counts);
/// Through timers and signals, which cost more. Only one can exist at a time.
std::unique_ptr<Sampler> MakeTimerSampler(SampleCounts& counts);

/// The nanoseconds that one sample takes from a thread: a few thousand, or in a virtual machine
/// tens of thousands. It changes the sampler's period.
int64_t MeasureSampleCost(Sampler& sampler);

}  // namespace loopscope
