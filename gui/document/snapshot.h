#pragma once

#include <memory>

#include "attribution/attribution.h"
#include "document/tasks.h"
#include "session/lazy_analysis.h"

namespace loopscope::gui {

/// A record, with where its time went and the analysis of its trace. It never changes and is cheap
/// to copy, so background work takes a copy and may go on after the window has moved to another.
class Snapshot {
 public:
  Snapshot() = default;
  explicit Snapshot(std::shared_ptr<const Record> record)
      : record_(std::move(record)), times_(std::make_shared<Attribution>(*record_)) {}

  /// The same record with other steps. A choice that `is_inherited` was made for another record,
  /// and is dropped if it does not fit this one.
  Snapshot WithSteps(const StepChoice& choice, bool is_inherited) const {
    Snapshot other = *this;
    if (!is_inherited || choice != analysis_->choice())
      other.analysis_ = std::make_shared<session::LazyAnalysis>(record_, choice, is_inherited);
    return other;
  }

  const Record& record() const { return *record_; }
  const std::shared_ptr<const Record>& shared_record() const { return record_; }
  const Attribution& times() const { return *times_; }
  /// Asking it for the analysis may take seconds, so that is for background work.
  const std::shared_ptr<const session::LazyAnalysis>& analysis() const { return analysis_; }
  const StepChoice& step_choice() const { return analysis_->choice(); }

  bool has_run() const { return Holds<OpenedRun>(*record_); }
  /// Whether it has times of loops, from a run or from a recording.
  bool has_loop_times() const { return has_run() || Holds<OpenedRecording>(*record_); }
  /// Whether it has sampled stacks or memory snapshots, and no timeline.
  bool has_stacks() const {
    return record_->trace.is_of_stacks() || record_->trace.is_of_snapshots();
  }
  /// Whether it has a run, a trace, a report's table or stacks.
  bool has_times() const {
    return record_->trace.size() > 0 || !record_->trace.tables.empty() || has_stacks();
  }

 private:
  std::shared_ptr<const Record> record_ = std::make_shared<Record>();
  std::shared_ptr<const Attribution> times_ = std::make_shared<Attribution>();
  std::shared_ptr<const session::LazyAnalysis> analysis_ =
      std::make_shared<session::LazyAnalysis>(record_);
};

/// Runs on another thread with a snapshot's analysis, and returns what to do on the window's.
using Question = std::function<std::function<void()>(const AnalysedRecord&)>;

/// The work of answering a question. The snapshot is kept until the answer has been used.
inline BackgroundWork Ask(const Snapshot& snapshot, Question question) {
  return [snapshot, question = std::move(question)](const Progress&) {
    return [snapshot, answer = question(snapshot.analysis()->WithRecord())] { answer(); };
  };
}

}  // namespace loopscope::gui
