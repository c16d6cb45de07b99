#pragma once

#include <QObject>
#include <optional>
#include <vector>

#include "attribution/changes.h"
#include "document/snapshot.h"
#include "session/open.h"

namespace loopscope::gui {

/// What the document is compared with: a run or trace that is pinned, or else the last run of the
/// same file. A pin outlasts opening another file, so that two files can be compared.
class ComparisonModel : public QObject {
  Q_OBJECT

 public:
  /// A timeline that a replay predicts, with one step of it and the same step as it was recorded.
  struct Prediction {
    Snapshot snapshot;
    TimeSpan step;
    TimeSpan recorded_step;
  };

  ComparisonModel(const Snapshot& shown, TaskGroup& jobs) : shown_(shown), reading_(jobs) {}

  const Snapshot& baseline() const { return is_pinned() ? pinned_ : previous_; }
  QString title() const { return is_pinned() ? pinned_title_ : tr("the run before"); }
  bool is_pinned() const { return pinned_.has_times(); }
  bool can_compare() const {
    return shown_.has_times() && baseline().has_times() &&
           baseline().shared_record() != shown_.shared_record();
  }

  bool has_two_recordings() const {
    return can_compare() && Holds<OpenedRecording>(shown_.record()) &&
           Holds<OpenedRecording>(baseline().record());
  }

  /// Whether both sides are sampled stacks, or both are memory snapshots.
  bool has_two_profiles() const {
    const Trace& before = baseline().record().trace;
    const Trace& after = shown_.record().trace;
    return can_compare() && ((before.is_of_stacks() && after.is_of_stacks()) ||
                             (before.is_of_snapshots() && after.is_of_snapshots()));
  }

  /// One for each node of the loop tree. There are none without two runs, or if either is
  /// disturbed.
  const std::vector<std::optional<Change>>& changes() const { return changes_; }
  std::optional<Change> ChangeAt(size_t tree_node) const {
    return tree_node < changes_.size() ? changes_[tree_node] : std::nullopt;
  }

  /// While there is one, it is drawn in place of the baseline's timeline. It lasts until the record
  /// or its steps change.
  const std::optional<Prediction>& prediction() const { return prediction_; }
  void ShowPrediction(std::optional<Prediction> prediction);

  /// Pins what is shown. `files` names it, unless it is a run.
  void PinShown(const session::Paths& files);
  void Unpin() { Pin({}, {}); }
  /// Reads these files beside any other job, and pins them.
  void CompareWith(const session::Paths& paths);

  /// The document calls this when it has replaced `old`. `is_reloaded` says that the new record is
  /// of the same files.
  void FollowRecord(const Snapshot& old, bool is_reloaded);
  /// And this when it has other steps, which the baseline then has too.
  void FollowSteps();

 Q_SIGNALS:
  /// Emitted when the pin changes, but not when the record does.
  void Changed();
  void PredictionChanged();

 private:
  void Pin(const Snapshot& snapshot, const QString& title);
  void CompareLoops();

  const Snapshot& shown_;
  Snapshot previous_;
  Snapshot pinned_;
  QString pinned_title_;
  std::optional<Prediction> prediction_;
  std::vector<std::optional<Change>> changes_;
  Task reading_;
};

}  // namespace loopscope::gui
