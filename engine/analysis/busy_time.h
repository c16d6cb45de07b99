#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "trace/region.h"

namespace loopscope::inline analysis {

struct TimeSpan {
  int64_t begin = 0;
  int64_t end = 0;

  int64_t length() const { return end - begin; }
  int64_t Overlap(const TimeSpan& other) const {
    return std::max<int64_t>(0, std::min(end, other.end) - std::max(begin, other.begin));
  }
  /// The part that lies in `other`. Its length is negative if the two are apart.
  TimeSpan Within(const TimeSpan& other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
  bool Holds(const TimeSpan& other) const { return begin <= other.begin && other.end <= end; }

  friend bool operator==(const TimeSpan&, const TimeSpan&) = default;
};

inline constexpr TimeSpan kAllTime{std::numeric_limits<int64_t>::min(),
                                   std::numeric_limits<int64_t>::max()};

inline TimeSpan RangeOf(const std::optional<Region>& scope) {
  return scope ? TimeSpan{scope->begin, scope->end} : kAllTime;
}

/// Without the time that an unfinished slice is drawn with.
inline TimeSpan SpanOf(const Trace& trace, SliceId slice) {
  return {trace.slices.start[slice], trace.slices.start[slice] + trace.slices.duration[slice]};
}

/// A stretch of time, in four parts that add up to it.
struct TimeSplit {
  int64_t compute_ns = 0;
  int64_t copy_ns = 0;
  int64_t communication_ns = 0;
  int64_t idle_ns = 0;
  int64_t hidden_communication_ns = 0;  ///< It ran beside compute, and counts as that.

  int64_t busy_ns() const { return compute_ns + copy_ns + communication_ns; }
  int64_t total_ns() const { return busy_ns() + idle_ns; }
  std::array<int64_t, 4> parts() const { return {compute_ns, copy_ns, communication_ns, idle_ns}; }

  TimeSplit& operator+=(const TimeSplit& other);
  /// What rounding leaves over is idle.
  TimeSplit operator/(int64_t count) const;
};

/// A union of spans.
class Coverage {
 public:
  /// In order of their beginnings.
  void Add(TimeSpan span);
  /// In logarithmic time.
  int64_t Within(TimeSpan window) const { return Before(window.end) - Before(window.begin); }
  /// The pieces of the union, cut to `window`.
  std::vector<TimeSpan> Spans(TimeSpan window) const;

 private:
  struct Piece {
    TimeSpan span;
    int64_t earlier_ns = 0;
  };

  int64_t Before(int64_t time) const;

  std::vector<Piece> pieces_;
};

/// When a device was doing what. A moment with several kinds of work counts once: as compute, or
/// else as communication. On the host a copy comes first, since it lies inside its operator.
class BusyTime {
 public:
  BusyTime() = default;
  explicit BusyTime(bool is_host) : is_host_(is_host) {}

  /// `kind` is one of the three kinds of device work. Spans come in order of their beginnings.
  void Add(SliceKind kind, TimeSpan span);
  TimeSplit Split(TimeSpan window) const;
  std::vector<TimeSpan> BusySpans(TimeSpan window) const { return up_to_.back().Spans(window); }

 private:
  size_t PrecedenceOf(SliceKind kind) const;

  bool is_host_ = false;
  std::array<Coverage, 3> up_to_;  // By precedence, each with those before it.
  Coverage communication_;
};

}  // namespace loopscope::inline analysis
