#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "platform/scheduler.h"

namespace loopscope::platform {

/// Takes the samples. It is called from signal handlers and from other threads, so it must neither
/// allocate nor lock.
class SampleSink {
 public:
  /// How many words from the top of the stack come with a sample, at most. The frames of the maths
  /// functions are smaller, so the address that they return to is among these.
  static constexpr size_t kStackWords = 32;

  /// `time` is on the monotonic clock, in nanoseconds.
  virtual void Add(int64_t time, ThreadId thread, uintptr_t pc,
                   std::span<const uintptr_t> stack) = 0;
  virtual void AddLost(int64_t count) = 0;

 protected:
  ~SampleSink() = default;
};

/// Interrupts some threads of this process at even intervals, and reports where each was. The code
/// that is measured is not changed. It starts paused, and a pause does not restart the interval, so
/// runs that are shorter than one are still sampled evenly.
class Sampler {
 public:
  static constexpr int64_t kFirstPeriodNanos = 1'000'000;

  virtual ~Sampler() = default;

  /// Only while it is paused.
  virtual void SetPeriod(int64_t nanos) = 0;
  virtual void Resume() = 0;
  virtual void Pause() = 0;
  /// Hands the sink all samples that have been taken.
  virtual void Flush() {}
};

/// Through the kernel's perf events. Where they are denied, it throws `std::runtime_error`.
std::unique_ptr<Sampler> MakePerfSampler(std::span<const ThreadId> threads, SampleSink& sink);
/// The value of `kernel.perf_event_paranoid`, if the system has that setting.
std::optional<int> PerfEventParanoid();
/// Says why `perf_event_open` failed with this `errno`, and what to change.
std::string ExplainPerfFailure(int cause, std::optional<int> paranoid);
/// Through timers and signals, which cost more. Only one can exist at a time.
std::unique_ptr<Sampler> MakeTimerSampler(std::span<const ThreadId> threads, SampleSink& sink);

}  // namespace loopscope::platform
