#pragma once

#include "plugins/cuda/device_clock.h"

namespace loopscope::cuda_backend {

/// Puts an event in the stream at each end, and waits only when it is read.
///
/// It measures the stream and not the kernel: if the GPU is idle, the time that the launch takes to
/// arrive counts too.
class EventTimerNode final : public DeviceTimerNode {
 public:
  explicit EventTimerNode(std::shared_ptr<DeviceClock> clock)
      : clock_(std::move(clock)),
        interval_{clock_->stream().TakeEvent(), clock_->stream().TakeEvent()} {}

  /// One that has stopped, on events that a graph has just queued. `launches` counts those.
  EventTimerNode(std::shared_ptr<DeviceClock> clock, Stream::Interval interval,
                 const std::shared_ptr<const int64_t>& launches)
      : clock_(std::move(clock)),
        interval_(std::move(interval)),
        graph_launches_(launches),
        own_launch_(*launches) {
    interval_.queued_ns = HostClockNanos();
    Advance(Phase::kNew, Phase::kStopped, "Launch");
  }

  EventTimerNode(const EventTimerNode&) = delete;
  EventTimerNode& operator=(const EventTimerNode&) = delete;
  ~EventTimerNode() override { clock_->stream().Abandon(interval_); }

  void Start() override {
    Advance(Phase::kNew, Phase::kStarted, "Start");
    clock_->stream().Begin(interval_);
  }
  void Stop() override {
    Advance(Phase::kStarted, Phase::kStopped, "Stop");
    clock_->stream().End(interval_);
  }
  int64_t SyncAndGetElapsedNanos() override {
    Advance(Phase::kStopped, Phase::kRead, "SyncAndGetElapsedNanos");
    if (graph_launches_ && *graph_launches_ != own_launch_)
      throw MisuseError("a graph's timer was read after the graph had been launched again");
    reading_ = clock_->Read(interval_);
    return reading_.elapsed_ns;
  }
  int64_t StartNanos() const override {
    Require(Phase::kRead, "StartNanos");
    return reading_.start_ns;
  }

  int stream() const override { return clock_->stream().id(); }
  std::span<const DeviceLaunch> launches() const override { return interval_.launches; }

  LOOPSCOPE_FINAL_OBJECT("runtime.cuda.CUDATimerNode", EventTimerNode, DeviceTimerNode);

 private:
  std::shared_ptr<DeviceClock> clock_;
  Stream::Interval interval_;
  std::shared_ptr<const int64_t> graph_launches_;
  int64_t own_launch_ = 0;
  DeviceClock::Reading reading_;
};

}  // namespace loopscope::cuda_backend
