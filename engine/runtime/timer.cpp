#include "runtime/timer.h"

#include <array>
#include <mutex>
#include <set>

#include "object/registry.h"

namespace loopscope::inline runtime {
namespace {

// Stands in for a device that has no timer of its own.
class SynchronisingTimerNode final : public TimerNode {
 public:
  explicit SynchronisingTimerNode(Device device)
      : device_(device),
        sync_(Registry::Get("device_api.sync." + DeviceName(device.device_type))) {}

  void Start() override {
    Synchronise();
    host_.Start();
  }
  void Stop() override {
    Synchronise();
    host_.Stop();
  }
  int64_t SyncAndGetElapsedNanos() override { return host_.SyncAndGetElapsedNanos(); }
  int64_t StartNanos() const override { return host_.StartNanos(); }

  LOOPSCOPE_FINAL_OBJECT("runtime.DefaultTimerNode", SynchronisingTimerNode, TimerNode);

 private:
  void Synchronise() const {
    if (sync_) sync_(device_.device_id);
  }

  Device device_;
  PackedFunc sync_;
  CpuTimerNode host_;
};

void WarnOnceOfMissingTimer(const std::string& device_name) {
  static std::mutex mutex;
  static std::set<std::string> warned;
  const std::scoped_lock lock(mutex);
  if (warned.insert(device_name).second) {
    fmt::print(stderr, "warning: {} has no timer, so the host clock times it\n", device_name);
  }
}

[[maybe_unused]] const bool kCpuTimerRegistered = Registry::RegisterTyped(
    "profiling.timer.cpu", [](int /*device_id*/) -> Timer { return make_object<CpuTimerNode>(); });

}  // namespace

void TimerNode::ThrowOutOfOrder(const char* method) const {
  static constexpr std::array kStates{"has not started", "is running", "has stopped",
                                      "has been read"};
  throw MisuseError("{} was called on a timer that {}", method,
                    kStates[static_cast<size_t>(phase_)]);
}

Timer Timer::Create(Device device) {
  const std::string name = DeviceName(device.device_type);
  if (const PackedFunc factory = Registry::Get("profiling.timer." + name)) {
    return factory(device.device_id).As<Timer>();
  }
  WarnOnceOfMissingTimer(name);
  return make_object<SynchronisingTimerNode>(device);
}

Timer Timer::Start(Device device) {
  Timer timer = Create(device);
  timer->Start();
  return timer;
}

void CpuTimerNode::Start() {
  Advance(Phase::kNew, Phase::kStarted, "Start");
  start_ = HostClockNanos();
}

void CpuTimerNode::Stop() {
  const int64_t now = HostClockNanos();
  Advance(Phase::kStarted, Phase::kStopped, "Stop");
  stop_ = now;
}

int64_t CpuTimerNode::SyncAndGetElapsedNanos() {
  Advance(Phase::kStopped, Phase::kRead, "SyncAndGetElapsedNanos");
  return stop_ - start_;
}

int64_t CpuTimerNode::StartNanos() const {
  Require(Phase::kRead, "StartNanos");
  return start_;
}

}  // namespace loopscope::inline runtime
