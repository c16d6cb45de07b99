#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "attribution/compare_records.h"
#include "support/error.h"

namespace loopscope::session {

/// The analysis of a record's trace, which the first thread to ask for it makes. If that thread's
/// work is cancelled, the next one starts again.
class LazyAnalysis {
 public:
  /// A choice that `is_inherited` was made for another record, and is dropped if it does not fit.
  explicit LazyAnalysis(std::shared_ptr<const Record> record, StepChoice choice = {},
                        bool is_inherited = false)
      : record_(std::move(record)), choice_(std::move(choice)), is_inherited_(is_inherited) {}

  const StepChoice& choice() const { return choice_; }
  const Analysis& Get() const {
    const std::scoped_lock lock(mutex_);
    try {
      return analysis_ ? *analysis_ : analysis_.emplace(record_->trace, choice_);
    } catch (const Error& error) {
      if (!is_inherited_ || error.kind() == ErrorKind::kCancelled) throw;
      return analysis_.emplace(record_->trace);
    }
  }
  AnalysedRecord WithRecord() const { return {*record_, Get()}; }

 private:
  std::shared_ptr<const Record> record_;
  StepChoice choice_;
  bool is_inherited_;
  mutable std::mutex mutex_;
  mutable std::optional<Analysis> analysis_;
};

}  // namespace loopscope::session
