#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <protozero/pbf_reader.hpp>

namespace loopscope::inline formats {

/// Puts the timestamps of a Perfetto trace on one clock, by the snapshots seen so far.
class PerfettoClocks {
 public:
  static constexpr uint32_t kMonotonic = 3;
  static constexpr uint32_t kBootTime = 6;

  /// A clock that only one sequence of packets has.
  struct Private {
    bool is_incremental = false;
    uint64_t unit = 1;  ///< In nanoseconds.
    uint64_t last = 0;  ///< In nanoseconds.
    uint32_t base = 0;  ///< The shared clock that it was read beside, or 0.
    uint64_t to_base = 0;
  };
  using Privates = std::map<uint32_t, Private>;

  void ReadSnapshot(protozero::pbf_reader snapshot, Privates& privates);
  /// Every timestamp of a sequence must pass here, as it may be a step from the one before.
  /// `is_related` is false if the clock is unknown, and the time is then as it was written.
  struct Time {
    int64_t nanos = 0;
    bool is_related = true;
  };
  Time Convert(uint32_t clock, uint64_t timestamp, Privates& privates, bool is_event);
  /// The wall clock's reading at time 0, or 0 if the trace does not say.
  int64_t WallClockAtZero() const;

 private:
  // Clocks of one group differ by known amounts. Sums wrap around, as the file may hold anything.
  struct Shared {
    uint32_t group = 0;
    uint64_t to_group = 0;
  };

  Shared& SharedClock(uint32_t id) { return shared_.try_emplace(id, id).first->second; }
  void Relate(uint32_t clock, uint64_t reading, uint32_t other, uint64_t other_reading);

  std::map<uint32_t, Shared> shared_;
  uint32_t primary_ = kBootTime;
  std::optional<uint32_t> trace_clock_;  // The first event settles it.
};

}  // namespace loopscope::inline formats
