#pragma once

#include <linux/perf_event.h>

#include <array>
#include <span>

#include "platform/sampler.h"

// The records that the kernel writes into the ring buffer of a perf event.

namespace loopscope::platform {

struct PerfSample {
  /// The `sample_type` that gives this layout.
  static constexpr uint64_t kFields =
      PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_STACK_USER;

  perf_event_header header;
  uint64_t pc;
  uint32_t pid;
  uint32_t tid;
  uint64_t time;
  uint64_t stack_bytes;
  std::array<uintptr_t, SampleSink::kStackWords> stack;
  uint64_t copied_bytes;
};

/// The kernel writes one when a ring that was full has room again.
struct PerfLost {
  perf_event_header header;
  uint64_t id;
  uint64_t count;
};

/// Hands over the records from `tail` to `head`. Both count the bytes that were ever written, so a
/// record may wrap around the end of the ring.
void ReadPerfRing(std::span<const std::byte> ring, uint64_t tail, uint64_t head, SampleSink& sink);

}  // namespace loopscope::platform
