#pragma once

#include <QObject>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/critical_path.h"
#include "document/selection.h"
#include "document/snapshot.h"
#include "report/table.h"

namespace loopscope::gui {

using report::SelectionTarget;

/// The one selection that joins all views, and what follows from it: the scope of analyses, the
/// times of loops in a range, the kernel whose code is shown, and the critical path.
class SelectionModel : public QObject {
  Q_OBJECT

 public:
  /// `shown` is the document's snapshot, and must outlast this.
  SelectionModel(const Snapshot& shown, TaskGroup& queries)
      : shown_(shown), lookup_(queries), path_search_(queries) {}

  const Selection& current() const { return current_; }
  /// `kNoTreeNode` if there is none.
  size_t tree_node() const { return shown_.times().loop_tree().IndexOf(current_.id); }

  /// A frame or a loop, and optionally one line in it. A range that narrows the loops' times stays.
  void SelectFrame(FrameId id, int line = 0) { SelectCode(Selection::OfFrame(record(), id, line)); }
  void SelectTreeNode(size_t node, int line = 0) {
    SelectFrame(node != kNoTreeNode ? shown_.times().loop_tree()[node].id : kNoFrame, line);
  }
  void SelectSlice(SliceId slice) { Select(Selection::OfSlice(record(), slice)); }
  void SelectLine(int line) { SelectCode(Selection::OfLine(record(), line)); }
  /// In one of a recording's files.
  void SelectLineOfFile(int file, int line);
  /// A selected region stays, and narrows the slices.
  void SelectName(const std::string& name) {
    Select(Selection::OfName(record(), name, current_.region));
  }
  void SelectRegion(Region region) { Select({.region = std::move(region)}); }

  /// Selects what is behind a number, and has the timeline go there.
  void Follow(const SelectionTarget& target, std::vector<RowCell> row = {});
  /// The same, with a target for the baseline's timeline too. A target of many slices is taken to
  /// be that of the row that was just chosen.
  void FollowBoth(const SelectionTarget& before, const SelectionTarget& after);
  void FollowMedianStep();
  void FollowLongestGap();

  /// What analyses cover: the selected region, or else the tracks that pass the timeline's filter.
  std::optional<Region> scope() const;
  void SetShownTracks(std::vector<bool> tracks);
  /// What the table of loops and the heat of code show: the times of the selected range, if there
  /// is one and the run's samples have times, and otherwise those of the whole run. In a recording,
  /// selecting an operator narrows them too, to all the calls that are like it.
  const Attribution& loop_times() const { return range_times_ ? *range_times_ : shown_.times(); }

  /// The one that is drawn. May be null.
  const std::shared_ptr<const StepPath>& critical_path() const { return path_; }
  /// Of the selection's step, or else of the median one.
  void ShowCriticalPath(bool shows);

  /// The kernel of the selection, or of the last one that had any, or else the hottest. May be
  /// null.
  const KernelRecord* kernel() const;
  /// Its passes, or those of a folder of dumps.
  std::span<const Listing> passes() const;
  void ChoosePass(size_t pass, bool as_diff) { Q_EMIT PassChosen(pass, as_diff); }

  // The document calls these just before its snapshot is replaced.
  void ForgetRecord(bool keeps_kernel);
  void ForgetSteps();

 Q_SIGNALS:
  void Changed();
  void ScopeChanged();
  /// Emitted when another range gives `loop_times`, but not when the record changes.
  void LoopTimesChanged();
  void PathChanged();
  /// The selection comes from a row or a finding, and should be brought into view.
  void TargetFollowed();
  void BaselineTargetFollowed(const loopscope::report::SelectionTarget& target);
  /// The user has scrolled the view of code `origin`. `lines` are the lines of the source that it
  /// now shows code of, the most prominent first.
  void CodeScrolled(const QObject* origin, const std::vector<int>& lines);
  void PassChosen(size_t pass, bool as_diff);

 private:
  const Record& record() const { return shown_.record(); }
  void Select(Selection selection);
  void SelectCode(Selection selection);
  void ChooseSamples(std::vector<SliceId> calls);
  std::vector<SliceId> CallsOfSelection() const;
  void ForgetPath();

  const Snapshot& shown_;
  Selection current_;
  std::optional<Attribution> range_times_;
  std::vector<bool> shown_tracks_;  // Empty for all.
  std::shared_ptr<const StepPath> path_;
  std::string kernel_name_;
  FrameId recorded_function_ = kNoFrame;  // The names of a recording's functions may repeat.
  Task lookup_;  // Of what the next selection will be. Any other selection cancels it.
  Task path_search_;
};

}  // namespace loopscope::gui
