#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>

#include "support/error.h"

namespace loopscope::inline support {

/// What long work is doing. It is data, not a sentence, so that the window can translate it.
struct Activity {
  enum class Stage : uint8_t {
    kReading,
    kMakingInputs,
    kCompiling,
    kComparing,
    kFirstRun,
    kRepeating,
    kSampling,
    kChecking,
    kWriting,
    kIndexing,
    kTuning,
  };
  Stage stage = Stage::kReading;
  std::string subject;      ///< The function in hand, if any.
  SourcePosition position;  ///< Where to look if the work never returns.
  int64_t done = 0;
  int64_t total = 0;  ///< 0 when it is not known.
};

/// Carries reports out of long work, and a request to stop into it from any thread.
class Progress {
 public:
  Progress() = default;
  explicit Progress(std::function<void(const Activity&)> listener)
      : listener_(std::move(listener)) {}

  void Cancel() { cancelled_ = true; }

  /// Throws an error of kind `kCancelled` once `Cancel` has been called.
  void StopIfCancelled() const {
    if (cancelled_) throw Error(ErrorKind::kCancelled, "cancelled");
  }

  /// Stops in the same way, and otherwise tells the listener.
  void Report(const Activity& activity) const {
    StopIfCancelled();
    if (listener_) listener_(activity);
  }

  /// For each turn of a loop that is too quick to report every time.
  void ReportEvery(Activity::Stage stage, int64_t done, int64_t total) const {
    constexpr int64_t kTurnsPerReport = 16384;
    if (done % kTurnsPerReport == 0) Report({.stage = stage, .done = done, .total = total});
  }

  /// Reports how much of a file has been read, from 0 to 1.
  void ReportRead(double fraction) const {
    constexpr int64_t kSteps = 1000;
    Report({.done = static_cast<int64_t>(fraction * kSteps), .total = kSteps});
  }

 private:
  std::function<void(const Activity&)> listener_;
  std::atomic<bool> cancelled_ = false;
};

/// While it lives, all work on this thread can be cancelled through `progress`, and so can the work
/// that the thread hands to `InParallel`. Analyses have nothing to report and are called from many
/// places, so they find their `Progress` in this way instead of taking one as an argument.
class CancellationScope {
 public:
  explicit CancellationScope(const Progress* progress);
  CancellationScope(const CancellationScope&) = delete;
  CancellationScope& operator=(const CancellationScope&) = delete;
  ~CancellationScope();

  /// That of the innermost scope on this thread, or null.
  static const Progress* Current();

 private:
  const Progress* outer_;
};

/// Throws an error of kind `kCancelled` if the current scope's work has been cancelled.
void StopIfCancelled();

}  // namespace loopscope::inline support
