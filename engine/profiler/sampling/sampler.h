#pragma once

#include <memory>

#include "profiler/sampling/sample_counts.h"
#include "record/kernel_record.h"

namespace loopscope {

/// Interrupts each of the pool's threads at even intervals, and counts where it was. The code that
/// is measured is not changed. It starts paused, and a pause does not restart the interval, so runs
/// that are shorter than one are still sampled evenly.
class Sampler {
 public:
  virtual ~Sampler() = default;

  virtual void Resume() = 0;
  virtual void Pause() = 0;
  /// Brings the counts up to date.
  virtual void Flush() {}
  virtual Sampling Describe() const = 0;
};

/// Through the kernel's perf events. Where they are denied, this is a run error with the reason.
std::unique_ptr<Sampler> MakePerfSampler(SampleCounts& counts);
/// Through timers and signals, which cost more. Only one can exist at a time.
std::unique_ptr<Sampler> MakeTimerSampler(SampleCounts& counts);

}  // namespace loopscope
