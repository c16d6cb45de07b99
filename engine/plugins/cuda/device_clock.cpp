#include "plugins/cuda/device_clock.h"

#include <cmath>

namespace loopscope::cuda_backend {

DeviceClock::DeviceClock(std::shared_ptr<Stream> stream)
    : stream_(std::move(stream)), latest_(TakeAnchor()) {}

// The try with the shortest round trip is the least late.
DeviceClock::Anchor DeviceClock::TakeAnchor() const {
  constexpr int kTries = 8;
  stream_->Wait();
  Anchor best;
  for (int i = 0; i < kTries; ++i) {
    Anchor anchor{stream_->TakeEvent(), HostClockNanos()};
    stream_->Record(anchor.event);
    CUresult status = CUDA_ERROR_NOT_READY;
    while (status == CUDA_ERROR_NOT_READY) status = driver_.cuEventQuery(anchor.event.get());
    anchor.seen_ns = HostClockNanos();
    Check(status, "reading the GPU's clock");
    if (i == 0 || anchor.seen_ns - anchor.asked_ns < best.seen_ns - best.asked_ns) best = anchor;
  }
  return best;
}

double DeviceClock::NanosBetween(const Stream::Event& first, const Stream::Event& second) const {
  float milliseconds = 0;
  Check(driver_.cuEventElapsedTime(&milliseconds, first.get(), second.get()), "reading a timer");
  return 1e6 * milliseconds;
}

DeviceClock::Reading DeviceClock::Read(const Stream::Interval& interval) {
  if (interval.queued_ns >= latest_.asked_ns) {
    const Anchor earlier = std::exchange(latest_, TakeAnchor());
    host_per_device_ = static_cast<double>(latest_.seen_ns - earlier.seen_ns) /
                       std::max(NanosBetween(earlier.event, latest_.event), 1.0);
  }
  // From the later anchor, which is near, so that the float loses little.
  return {latest_.seen_ns -
              std::llround(host_per_device_ * NanosBetween(interval.start, latest_.event)),
          std::llround(NanosBetween(interval.start, interval.stop))};
}

}  // namespace loopscope::cuda_backend
