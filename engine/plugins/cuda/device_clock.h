#pragma once

#include "plugins/cuda/stream.h"

namespace loopscope::cuda_backend {

/// Places a stream's events on the host clock.
///
/// The driver gives only the time between two events, as a float. So an anchor is an event whose
/// host time is known, and an event is placed on the line through the anchors before and after it,
/// which takes out the drift between the two clocks. An anchor's time is when the host saw that it
/// had happened: a little late and never early, so nothing is placed before it was queued.
class DeviceClock {
 public:
  explicit DeviceClock(std::shared_ptr<Stream> stream);

  struct Reading {
    int64_t start_ns = 0;
    int64_t elapsed_ns = 0;
  };
  /// Waits for the stream, unless it has done so since the interval was queued.
  Reading Read(const Stream::Interval& interval);

  Stream& stream() const { return *stream_; }

 private:
  struct Anchor {
    Stream::Event event;
    int64_t asked_ns = 0;
    int64_t seen_ns = 0;
  };

  Anchor TakeAnchor() const;
  double NanosBetween(const Stream::Event& first, const Stream::Event& second) const;

  const Driver& driver_ = Driver::Get();
  std::shared_ptr<Stream> stream_;
  Anchor latest_;
  double host_per_device_ = 1;
};

}  // namespace loopscope::cuda_backend
