#include "formats/perfetto/clocks.h"

#include <algorithm>
#include <vector>

#include "formats/protobuf_fields.h"

namespace loopscope::inline formats {
namespace {

constexpr uint32_t kWallClock = 1;

constexpr bool IsPrivateClock(uint32_t id) { return id >= 64 && id < 128; }

struct ClockReading {
  uint32_t id = 0;
  uint64_t value = 0;
  uint64_t unit = 1;
  bool is_incremental = false;

  uint64_t nanos() const { return value * unit; }
};

ClockReading ReadClock(protozero::pbf_reader message) {
  ClockReading clock;
  while (message.next()) {
    switch (message.tag_and_type()) {
      case Varint(1):
        clock.id = message.get_uint32();
        break;
      case Varint(2):
        clock.value = message.get_uint64();
        break;
      case Varint(3):
        clock.is_incremental = message.get_uint64() != 0;
        break;
      case Varint(4):
        clock.unit = std::max<uint64_t>(1, message.get_uint64());
        break;
      default:
        message.skip();
    }
  }
  return clock;
}

}  // namespace

void PerfettoClocks::ReadSnapshot(protozero::pbf_reader snapshot, Privates& privates) {
  std::vector<ClockReading> clocks;
  while (snapshot.next()) {
    switch (snapshot.tag_and_type()) {
      case Bytes(1):
        clocks.push_back(ReadClock(snapshot.get_message()));
        break;
      case Varint(2):
        primary_ = snapshot.get_uint32();
        break;
      default:
        snapshot.skip();
    }
  }
  if (clocks.empty()) return;
  const ClockReading base = std::ranges::min(clocks, {}, [&](const ClockReading& clock) {
    return std::pair(IsPrivateClock(clock.id), clock.id != trace_clock_.value_or(primary_));
  });
  const bool has_base = !IsPrivateClock(base.id);
  for (const ClockReading& clock : clocks) {
    if (IsPrivateClock(clock.id)) {
      privates[clock.id] = {clock.is_incremental, clock.unit, clock.nanos(), has_base ? base.id : 0,
                            has_base ? base.nanos() - clock.nanos() : 0};
    } else if (clock.id != base.id) {
      Relate(clock.id, clock.nanos(), base.id, base.nanos());
    }
  }
}

void PerfettoClocks::Relate(uint32_t clock, uint64_t reading, uint32_t other,
                            uint64_t other_reading) {
  const Shared target = SharedClock(other);
  const Shared old = SharedClock(clock);
  const uint64_t change = other_reading + target.to_group - reading - old.to_group;
  for (auto& [id, shared] : shared_) {
    if (id == clock || (old.group != target.group && shared.group == old.group))
      shared = {target.group, shared.to_group + change};
  }
}

PerfettoClocks::Time PerfettoClocks::Convert(uint32_t clock, uint64_t timestamp, Privates& privates,
                                             bool is_event) {
  if (const auto found = privates.find(clock); found != privates.end()) {
    Private& own = found->second;
    own.last = timestamp * own.unit + (own.is_incremental ? own.last : 0);
    timestamp = own.last + own.to_base;
    if (own.base != 0) clock = own.base;
  }
  if (!is_event) return {};
  const Shared from = SharedClock(clock);
  if (!trace_clock_) trace_clock_ = SharedClock(primary_).group == from.group ? primary_ : clock;
  const Shared to = SharedClock(*trace_clock_);
  if (from.group != to.group) return {static_cast<int64_t>(timestamp), false};
  return {static_cast<int64_t>(timestamp + from.to_group - to.to_group)};
}

int64_t PerfettoClocks::WallClockAtZero() const {
  const auto wall = shared_.find(kWallClock);
  const auto trace = shared_.find(trace_clock_.value_or(primary_));
  if (wall == shared_.end() || trace == shared_.end() || wall->second.group != trace->second.group)
    return 0;
  return static_cast<int64_t>(trace->second.to_group - wall->second.to_group);
}

}  // namespace loopscope::inline formats
