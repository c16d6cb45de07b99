#pragma once

#include <string>

#include "runtime/timer.h"
#include "support/progress.h"

namespace loopscope::inline profiler {

/// Counts the timed repeats of a run, and reports them.
class RepeatCounter {
 public:
  /// If `wanted` is 0, they go on until there are enough.
  RepeatCounter(int64_t wanted, bool is_quick, std::string subject, const Progress& progress)
      : wanted_(wanted), is_quick_(is_quick), subject_(std::move(subject)), progress_(progress) {}

  /// Starts another, unless there are enough.
  bool Next() {
    // Reports wake the parent process, which would disturb the measurement if it were done often.
    constexpr int64_t kReportIntervalNanos = 200'000'000;
    if (wanted_ > 0 ? count_ >= wanted_ : HasEnough(HostClockNanos() - began_)) return false;
    if (HostClockNanos() >= next_report_) {
      progress_.Report({.stage = Activity::Stage::kRepeating,
                        .subject = subject_,
                        .done = count_,
                        .total = wanted_});
      next_report_ = HostClockNanos() + kReportIntervalNanos;
    }
    ++count_;
    return true;
  }

  /// Of those that have been started.
  int count() const { return count_; }

 private:
  bool HasEnough(int64_t elapsed_ns) const {
    if (is_quick_) return count_ >= 200 || (count_ >= 3 && elapsed_ns >= 150'000'000);
    return count_ >= 1000 || (count_ >= 30 && elapsed_ns >= 250'000'000) ||
           (count_ >= 15 && elapsed_ns >= 600'000'000) ||
           (count_ >= 3 && elapsed_ns >= 5'000'000'000);
  }

  int64_t wanted_;
  bool is_quick_;
  std::string subject_;
  const Progress& progress_;
  int count_ = 0;
  int64_t began_ = HostClockNanos();
  int64_t next_report_ = began_;
};

}  // namespace loopscope::inline profiler
