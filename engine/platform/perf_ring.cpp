#include "platform/perf_ring.h"

#include <algorithm>
#include <cstring>

namespace loopscope::platform {
namespace {

// What a shorter record lacks stays zero.
template <class Layout>
Layout ReadFromRing(std::span<const std::byte> ring, uint64_t position, size_t record_bytes) {
  Layout record{};
  const size_t at = position % ring.size();
  const size_t size = std::min(record_bytes, sizeof record);
  const size_t before_wrap = std::min(size, ring.size() - at);
  auto* bytes = reinterpret_cast<std::byte*>(&record);
  std::memcpy(bytes, ring.data() + at, before_wrap);
  std::memcpy(bytes + before_wrap, ring.data(), size - before_wrap);
  return record;
}

}  // namespace

void ReadPerfRing(std::span<const std::byte> ring, uint64_t tail, uint64_t head, SampleSink& sink) {
  while (tail < head) {
    const auto header = ReadFromRing<perf_event_header>(ring, tail, sizeof(perf_event_header));
    if (header.type == PERF_RECORD_SAMPLE) {
      const auto sample = ReadFromRing<PerfSample>(ring, tail, header.size);
      const size_t words = std::min(sample.stack.size(), sample.copied_bytes / sizeof(uintptr_t));
      sink.Add(static_cast<int64_t>(sample.time), static_cast<pid_t>(sample.tid), sample.pc,
               std::span(sample.stack).first(words));
    } else if (header.type == PERF_RECORD_LOST) {
      sink.AddLost(static_cast<int64_t>(ReadFromRing<PerfLost>(ring, tail, header.size).count));
    }
    tail += header.size;
  }
}

}  // namespace loopscope::platform
