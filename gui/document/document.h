#pragma once

#include <QObject>
#include <functional>
#include <memory>
#include <vector>

#include "analysis/critical_path.h"
#include "attribution/frame_times.h"
#include "document/file_watcher.h"
#include "document/selection_target.h"
#include "document/measured.h"
#include "document/open_file.h"
#include "document/queries.h"
#include "document/run_process.h"
#include "document/selection.h"
#include "formats/export_trace.h"

namespace loopscope::gui {

/// What is open, its latest run, the one selection and the search. Views talk to this and never to
/// each other. It does one job at a time, in the background; a job that fails changes nothing.
class Document : public QObject {
  Q_OBJECT

 public:
  /// One that does not `keep_views` neither reads nor writes the user's marks and pins.
  explicit Document(bool keep_views = false);

  /// The files or folders that were opened. If there are none, the record is empty.
  const QStringList& paths() const { return paths_; }
  const Record& record() const { return *shown_.record; }
  const Trace& trace() const { return shown_.record->trace; }
  /// For work on another thread, which may outlast the record's time here.
  std::shared_ptr<const Record> shared_record() const { return shown_.record; }
  const Attribution& times() const { return *shown_.times; }
  /// What the table of loops and the heat of code show: the times of the selected range, if there
  /// is one and the run's samples have times, and otherwise those of the whole run.
  const Attribution& loop_times() const { return range_times_ ? *range_times_ : times(); }
  const LoopTree& loop_tree() const { return times().loop_tree(); }
  /// Whether the record is of the same files as the one before it, if perhaps edited.
  bool is_reloaded() const { return is_reloaded_; }

  const Measured& shown() const { return shown_; }
  /// For a document that shows another's baseline, and has no files of its own.
  void ShowOnly(const Measured& measured) { Show(measured, false, {}); }

  /// What this is compared with: the pinned run or trace, or else the last run of this file.
  const Measured& baseline() const { return has_pinned_baseline() ? pinned_ : previous_; }
  QString baseline_title() const {
    return has_pinned_baseline() ? pinned_title_ : tr("the run before");
  }
  bool has_pinned_baseline() const { return pinned_.has_times(); }
  bool can_compare() const {
    return shown_.has_times() && baseline().has_times() && baseline().record != shown_.record;
  }
  /// A pin outlasts opening another file, so that two files can be compared.
  void PinBaseline(bool is_pinned);
  /// Reads these files, and pins them.
  void CompareWith(const QStringList& paths);
  /// One for each tree node. There are none without two runs, or if either is disturbed.
  const std::vector<std::optional<Change>>& changes() const { return changes_; }
  std::optional<Change> ChangeAt(size_t tree_node) const {
    return tree_node < changes_.size() ? changes_[tree_node] : std::nullopt;
  }

  const RunSettings& settings() const { return settings_; }
  void SetSettings(RunSettings settings) { settings_ = std::move(settings); }
  /// Applies once the user has run the file: opening one never runs it.
  void SetRerunOnSave(bool reruns) { reruns_on_save_ = reruns; }

  bool is_busy() const { return run_ != nullptr || jobs_.is_busy(); }
  /// Whether there is no job, and every view has its answers.
  bool is_settled() const { return !is_busy() && !queries_.is_busy(); }
  bool is_model() const { return is_model_; }
  bool can_run() const { return !source_.empty() || is_model_; }
  /// Whether the file has another text than the one on screen.
  bool is_outdated() const {
    return file_has_changed_ || source_record_->program.source != record().program.source;
  }
  bool has_unsaved_run() const { return unsaved_; }
  /// For what views work out from the record. They are cancelled when it changes.
  Queries& queries() { return queries_; }

  /// Cancels any other job. Several paths are traces, which open as one timeline.
  void Open(const QStringList& paths) { Load(paths, Then::kShow); }
  /// Reads the program's file again first.
  void Run();
  /// Shows its kernels as they would be on a GPU such as "sm_90", in place of any run.
  void CompileAhead(const std::string& architecture);
  void Save(const QString& path);
  void Export(const QString& path, const ExportOptions& options);
  /// Moves one of the trace's files in time, from where its clock puts it.
  void SetOffset(size_t source, int64_t offset);
  void Cancel();

  const Selection& selection() const { return selection_; }
  /// `kNoTreeNode` if there is none.
  size_t selected_tree_node() const { return loop_tree().IndexOf(selection_.id); }
  /// A frame or a loop, and optionally one line in it. A range that narrows the loops' times stays.
  void SelectFrame(FrameId id, int line = 0) { SelectCode(Selection::OfFrame(record(), id, line)); }
  void SelectTreeNode(size_t tree_node, int line = 0) {
    SelectFrame(tree_node != kNoTreeNode ? loop_tree()[tree_node].id : kNoFrame, line);
  }
  void SelectSlice(SliceId slice) { Select(Selection::OfSlice(record(), slice)); }
  void SelectLine(int line) { SelectCode(Selection::OfLine(record(), line)); }
  /// A selected region stays, and narrows the slices.
  void SelectName(const std::string& name) {
    Select(Selection::OfName(record(), name, selection_.region));
  }
  void SelectRegion(Region region) { Select({.region = std::move(region)}); }

  /// Runs on another thread, and returns what to do on the window's.
  using Question = std::function<std::function<void()>(const AnalysedRecord&)>;
  /// Cancels what `asker` asked before.
  void Ask(const void* asker, Question question);
  void SetStepChoice(const StepChoice& choice);
  /// What analyses cover: the selected region, or else the tracks that pass the timeline's filter.
  std::optional<Region> scope() const;
  void SetShownTracks(std::vector<bool> tracks);

  /// Selects what is behind a number, and has the timeline go there.
  void Follow(const SelectionTarget& target);
  void FollowBoth(const SelectionTarget& before, const SelectionTarget& after);
  void FollowMedianStep();
  void FollowLongestGap();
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

  const QString& search_text() const { return search_text_; }
  /// In order of time. They are those of the last text until the search ends.
  const std::shared_ptr<const std::vector<SliceId>>& matches() const { return matches_; }
  void Search(const QString& text);

  const SavedView& view() const { return view_; }
  /// Saves it too.
  void SetView(SavedView view);

 Q_SIGNALS:
  /// `same_program` says that only the run, or the offset of a file, is new.
  void RecordChanged(bool same_program);
  void SelectionChanged();
  void BaselineChanged();
  /// The record or its steps have, so that every answer is void.
  void AnalysisChanged();
  void ScopeChanged();
  /// Emitted when another range gives `loop_times`, but not when the record changes.
  void LoopTimesChanged();
  void PathChanged();
  /// The selection comes from a lead, and should be brought into view.
  void TargetFollowed();
  void BaselineTargetFollowed(const loopscope::gui::SelectionTarget& target);
  void PassChosen(size_t pass, bool as_diff);
  void SearchChanged();
  void ViewChanged();
  /// A job has started or ended.
  void StateChanged();
  /// `total` is 0 if it is not known.
  void Progressed(const QString& activity, int done, int total);
  void Failed(const QString& message);
  /// Comes before `Failed`, if it was a run.
  void RunFailed(const loopscope::Error& error);
  void Cancelled();
  /// A file has been opened or saved.
  void FileUsed(const QString& path);

 private:
  enum class Then : uint8_t { kShow, kRun, kRunQuickly, kCompileAhead };

  void StartJob(const QString& activity, BackgroundWork work);
  void DropJobs();
  void Load(const QStringList& paths, Then then);
  void Adopt(const QStringList& paths, const OpenedFile& file, const Measured& measured,
             const Selection& kept);
  void FollowSave();
  void StartRun(Then purpose);
  void CollectRun(const QByteArray& bytes, const QByteArray& values,
                  const std::optional<Roofs>& roofs);
  void Show(const Measured& measured, bool same_program, const Selection& kept);
  void Pin(const Measured& measured, const QString& title);
  void Compare();
  void ForgetPath();
  void Select(Selection selection);
  void SelectCode(Selection selection);

  bool keep_views_;
  QStringList paths_;
  Measured shown_;
  Measured previous_;
  Measured pinned_;
  QString pinned_title_;
  std::vector<std::optional<Change>> changes_;
  bool is_reloaded_ = false;
  std::string source_;  // What a run would be given.
  std::shared_ptr<const Record> source_record_ = shown_.record;
  bool file_has_changed_ = false;
  RunSettings settings_;
  std::string architecture_;
  bool unsaved_ = false;
  bool reruns_on_save_ = true;
  bool has_been_run_ = false;
  bool is_program_file_ = false;
  bool is_model_ = false;
  std::map<int, Roofs> roofs_;  // Of this machine, by the number of threads that was asked for.
  FileWatcher watcher_;
  Selection selection_;
  std::optional<Attribution> range_times_;
  std::vector<bool> shown_tracks_;  // Empty for all.
  std::shared_ptr<const StepPath> path_;
  std::string kernel_name_;
  QString search_text_;
  std::shared_ptr<const std::vector<SliceId>> matches_ = std::make_shared<std::vector<SliceId>>();
  SavedView view_;
  QString view_path_;
  RunProcess* run_ = nullptr;
  QString activity_;
  Queries jobs_;
  Queries queries_;
};

}  // namespace loopscope::gui
