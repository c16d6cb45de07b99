#pragma once

#include <memory>

#include "attribution/changes.h"
#include "document/lazy_analysis.h"

namespace loopscope::gui {

/// A record, with where its time went.
struct Measured {
  Measured() = default;
  explicit Measured(std::shared_ptr<const Record> from)
      : record(std::move(from)), times(std::make_shared<Attribution>(*record)) {}

  bool has_run() const { return record->run.has_value(); }
  /// Whether it has a run, a trace or a report's table.
  bool has_times() const { return record->trace.size() > 0 || !record->trace.tables.empty(); }
  void Inherit(const StepChoice& choice) {
    if (choice != analysis->choice())
      analysis = std::make_shared<LazyAnalysis>(record, choice, true);
  }

  std::shared_ptr<const Record> record = std::make_shared<Record>();
  std::shared_ptr<const Attribution> times = std::make_shared<Attribution>();
  std::shared_ptr<const LazyAnalysis> analysis = std::make_shared<LazyAnalysis>(record);
};

}  // namespace loopscope::gui
