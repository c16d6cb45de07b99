#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "platform/process_events.h"

// The records that Linux writes for a perf event. They are the same in a ring buffer and in a
// perf.data file. Which fields each has depends on the attributes that the event was opened with.

namespace loopscope::platform {

class PerfRecordFormat {
 public:
  static constexpr size_t kHeaderBytes = 8;
  struct Header {
    uint32_t type = 0;
    uint16_t misc = 0;
    uint16_t size = 0;  ///< With the header.
  };

  enum class Counts : uint8_t { kNanoseconds, kCycles, kNothing, kOtherEvents };

  /// Takes the bytes of a `perf_event_attr`, of any version.
  explicit PerfRecordFormat(std::string_view attributes);

  Counts counts() const { return counts_; }
  bool is_on_monotonic_clock() const { return is_on_monotonic_clock_; }
  bool has_times() const;
  bool has_addresses() const;
  bool has_stacks() const;
  bool has_call_chains() const;

  // Each of these takes a whole record, with its header.
  static bool IsSample(std::string_view record);
  /// Zero if the record has none.
  int64_t TimeOf(std::string_view record) const;
  /// Of the event that wrote it.
  std::optional<uint64_t> IdOf(std::string_view record) const;
  /// Returns false if the record is too short for its fields. Other kinds of record are ignored.
  bool Dispatch(std::string_view record, ProcessObserver& observer) const;

 private:
  bool Has(uint64_t field) const { return (fields_ & field) != 0; }
  /// The bytes of those among these fields of one word each that the records have.
  size_t BytesOf(uint64_t fields) const;
  bool DispatchSample(std::string_view record, ProcessObserver& observer) const;

  uint64_t fields_ = 0;
  uint64_t counter_fields_ = 0;
  uint64_t branch_fields_ = 0;
  uint64_t register_mask_ = 0;
  uint64_t fixed_period_ = 1;
  Counts counts_ = Counts::kOtherEvents;
  bool has_trailers_ = false;
  bool is_on_monotonic_clock_ = false;
};

/// The `sample_regs_user` that gives all of `Registers`.
uint64_t PerfRegisterMask();

}  // namespace loopscope::platform
