#pragma once

#include <QObject>
#include <memory>

#include "document/comparison_model.h"
#include "document/preview_model.h"
#include "document/record_controller.h"
#include "document/run_controller.h"
#include "document/schedule_controller.h"
#include "document/search_model.h"
#include "document/selection_model.h"
#include "formats/export_trace.h"

namespace loopscope::gui {

/// What one window has open. It holds the snapshot that is shown, replaces it when a file is opened
/// or a run ends, and keeps its models in step with it. Views talk to this and never to each other.
/// Long work is done in the background, and a job that fails changes nothing.
class Document : public QObject {
  Q_OBJECT

 public:
  /// One that does not `keep_views` neither reads nor writes the user's marks and pins.
  explicit Document(bool keep_views = false);

  /// The files or folders that were opened. If there are none, the record is empty or was recorded
  /// in this window.
  const session::Paths& paths() const { return paths_; }
  /// The name of those files, or of the recorded program. It is empty if the record is.
  QString title() const;
  const Snapshot& snapshot() const { return shown_; }
  const Record& record() const { return shown_.record(); }
  const Trace& trace() const { return record().trace; }
  const Attribution& times() const { return shown_.times(); }
  const LoopTree& loop_tree() const { return times().loop_tree(); }
  /// Whether the record is of the same files as the one before it, if perhaps edited.
  bool is_reloaded() const { return is_reloaded_; }
  bool has_unsaved_run() const { return has_unsaved_run_; }

  SelectionModel& selection() { return selection_; }
  const SelectionModel& selection() const { return selection_; }
  SearchModel& search() { return search_; }
  const SearchModel& search() const { return search_; }
  ComparisonModel& comparison() { return comparison_; }
  const ComparisonModel& comparison() const { return comparison_; }
  RunController& runs() { return runs_; }
  const RunController& runs() const { return runs_; }
  ScheduleController& schedules() { return schedules_; }
  const ScheduleController& schedules() const { return schedules_; }
  RecordController& recorder() { return recorder_; }
  const RecordController& recorder() const { return recorder_; }
  const PreviewModel& preview() const { return preview_; }

  /// The name of the selected kernel, or else of the hottest. It may be empty.
  std::string SelectedKernel() const;

  const SavedView& view() const { return view_; }
  /// Saves it too. Marks that another window has added meanwhile join it.
  void SetView(SavedView view);

  /// For the tasks of views. All are cancelled when the record changes.
  TaskGroup& queries() { return queries_; }
  bool is_busy() const { return jobs_.is_busy(); }
  /// Whether there is no job, and every view has its answers.
  bool is_settled() const { return !is_busy() && !queries_.is_busy(); }

  /// Cancels a run, but no save. Several paths are traces, which open as one timeline.
  void Open(const session::Paths& paths);
  /// A recording can be saved without the text of its source files.
  void Save(const std::string& path, bool with_source = true);
  void Export(const std::string& path, const ExportOptions& options);
  /// `compares` says to set it against the baseline, if there is one.
  void SaveReport(const std::string& path, bool anonymise, bool compares);
  /// Moves one of the trace's files in time, from where its clock puts it.
  void SetOffset(size_t source, int64_t offset);
  void SetStepChoice(const StepChoice& choice);
  /// For a document that shows another's baseline, and has no files of its own.
  void ShowOnly(const Snapshot& snapshot) { Show(snapshot, false, {}); }
  /// Cancels every job.
  void Cancel();
  /// The same, but a file that is being written is finished.
  void Close();

 Q_SIGNALS:
  /// `same_program` says that only the run, or the offset of a file, is new.
  void RecordChanged(bool same_program);
  /// Emitted when the record or the choice of steps changes. All cached analyses are then stale.
  void AnalysisChanged();
  void ViewChanged();
  /// A job has started or ended.
  void StateChanged();
  /// `total` is 0 if it is not known.
  void Progressed(const QString& activity, int done, int total);
  void Failed(const QString& message);
  void Cancelled();
  /// A file has been opened or saved.
  void FileUsed(const QString& path);

 private:
  void Adopt(const OpenedFiles& files);
  void AdoptRun(const Snapshot& snapshot, bool same_program);
  void AdoptRecording(const Snapshot& snapshot, const QString& failure);
  void Show(const Snapshot& snapshot, bool same_program, const Selection& kept);

  bool keep_views_;
  session::Paths paths_;
  Snapshot shown_;
  bool is_reloaded_ = false;
  bool has_unsaved_run_ = false;
  SavedView view_;
  SavedView saved_view_;  // As it was when it was last read or written.
  QString view_path_;

  TaskGroup jobs_{TaskGroup::Kind::kJobs};
  TaskGroup queries_{TaskGroup::Kind::kQueries};
  Task replacing_{jobs_};  // Makes the next snapshot: by opening, moving a file or choosing steps.
  Task writing_{jobs_};
  SelectionModel selection_{shown_, queries_};
  SearchModel search_{shown_, queries_};
  ComparisonModel comparison_{shown_, jobs_};
  RunController runs_{shown_, jobs_};
  ScheduleController schedules_{shown_, runs_, jobs_};
  RecordController recorder_{jobs_};
  PreviewModel preview_;
};

}  // namespace loopscope::gui
