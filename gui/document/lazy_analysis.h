#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "attribution/compare_records.h"

namespace loopscope {

/// The analysis of a record's trace, which the first thread to ask for it makes.
class LazyAnalysis {
 public:
  explicit LazyAnalysis(std::shared_ptr<const Record> record, StepChoice choice = {})
      : record_(std::move(record)), choice_(std::move(choice)) {}

  const StepChoice& choice() const { return choice_; }
  const Analysis& Get() const {
    const std::scoped_lock lock(mutex_);
    return analysis_ ? *analysis_ : analysis_.emplace(record_->trace, choice_);
  }
  AnalysedRecord WithRecord() const { return {*record_, Get()}; }

 private:
  std::shared_ptr<const Record> record_;
  StepChoice choice_;
  mutable std::mutex mutex_;
  mutable std::optional<Analysis> analysis_;
};

}  // namespace loopscope
