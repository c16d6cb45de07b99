#pragma once

#include <chrono>
#include <cstdint>

#include "object/ref.h"
#include "runtime/device.h"

namespace loopscope::inline runtime {

/// The monotonic clock on which every timer places its start.
inline int64_t HostClockNanos() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Measures one interval on one device.
///
/// `Start`, `Stop` and `SyncAndGetElapsedNanos` are called once each, in that order; anything
/// else is an error. The first two must be cheap, so all waiting belongs in the third. With
/// several timers, stop them all before reading any.
class TimerNode : public Object {
 public:
  virtual ~TimerNode() = default;

  virtual void Start() = 0;
  virtual void Stop() = 0;
  virtual int64_t SyncAndGetElapsedNanos() = 0;
  /// When the interval began, on the host clock. Valid once the timer has been read.
  virtual int64_t StartNanos() const = 0;

  static constexpr bool _type_mutable = true;
  LOOPSCOPE_BASE_OBJECT("runtime.TimerNode", TimerNode, Object);

 protected:
  enum class Phase : uint8_t { kNew, kStarted, kStopped, kRead };

  /// Implementations call these to enforce the order of use.
  void Require(Phase phase, const char* method) const {
    if (phase_ != phase) [[unlikely]]
      ThrowOutOfOrder(method);
  }
  void Advance(Phase from, Phase to, const char* method) {
    Require(from, method);
    phase_ = to;
  }

 private:
  [[noreturn]] void ThrowOutOfOrder(const char* method) const;

  Phase phase_ = Phase::kNew;
};

class Timer : public Ref<TimerNode> {
 public:
  using Ref::Ref;

  /// A timer that has not started, from the factory registered as `profiling.timer.<device>`.
  ///
  /// Without a factory it warns, once for each kind of device, and gives a host timer that calls
  /// `device_api.sync.<device>`, if that is registered, at both ends.
  static Timer Create(Device device);

  /// The same, already running.
  static Timer Start(Device device);
};

/// Reads the host clock, and nothing else.
class CpuTimerNode final : public TimerNode {
 public:
  void Start() override;
  void Stop() override;
  int64_t SyncAndGetElapsedNanos() override;
  int64_t StartNanos() const override;

  LOOPSCOPE_FINAL_OBJECT("runtime.CPUTimerNode", CpuTimerNode, TimerNode);

 private:
  int64_t start_ = 0;
  int64_t stop_ = 0;
};

}  // namespace loopscope::inline runtime
