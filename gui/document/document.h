#pragma once

#include <QObject>
#include <functional>
#include <memory>
#include <vector>

#include "attribution/frame_times.h"
#include "document/open_file.h"
#include "document/queries.h"
#include "document/run_process.h"
#include "document/selection.h"
#include "formats/export_trace.h"

namespace loopscope {

/// What is open, its latest run, the one selection and the search. Views talk to this and never to
/// each other. It does one job at a time, in the background; a job that fails changes nothing.
class Document : public QObject {
  Q_OBJECT

 public:
  /// One that does not `keep_views` neither reads nor writes the user's marks and pins.
  explicit Document(bool keep_views = false);

  /// The files or folders that were opened. If there are none, the record is empty.
  const QStringList& paths() const { return paths_; }
  const Record& record() const { return *record_; }
  const Trace& trace() const { return record_->trace; }
  /// For work on another thread, which may outlast the record's time here.
  std::shared_ptr<const Record> shared_record() const { return record_; }
  /// One for each of the record's frames.
  const std::vector<FrameTime>& times() const { return times_; }
  /// A frame's time in an average step.
  double NanosPerStep(const FrameTime& time) const;

  const RunSettings& settings() const { return settings_; }
  void SetSettings(RunSettings settings) { settings_ = std::move(settings); }

  bool is_busy() const { return run_ != nullptr || jobs_.is_busy(); }
  /// Whether there is no job, and every view has its answers.
  bool is_settled() const { return !is_busy() && !queries_.is_busy(); }
  bool can_run() const { return !source_.empty(); }
  bool has_unsaved_run() const { return unsaved_; }
  /// For what views work out from the record. They are cancelled when it changes.
  Queries& queries() { return queries_; }

  /// Cancels any other job. Several paths are traces, which open as one timeline.
  void Open(const QStringList& paths);
  void Run();
  void Save(const QString& path);
  void Export(const QString& path, const ExportOptions& options);
  /// Moves one of the trace's files in time, from where its clock puts it.
  void SetOffset(size_t source, int64_t offset);
  void Cancel();

  const Selection& selection() const { return selection_; }
  void SelectFrame(FrameId frame) { Select(Selection::OfFrame(*record_, frame)); }
  void SelectSlice(SliceId slice) { Select(Selection::OfSlice(*record_, slice)); }
  void SelectLine(int line) { Select(Selection::OfLine(*record_, line)); }
  /// A selected region stays, and narrows the slices.
  void SelectName(const std::string& name) {
    Select(Selection::OfName(*record_, name, selection_.region));
  }
  void SelectRegion(Region region) { Select({.region = std::move(region)}); }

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
  void SearchChanged();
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
  void StartJob(const QString& activity, BackgroundWork work);
  void DropJobs();
  void Adopt(const QStringList& paths, const OpenedFile& file, std::vector<FrameTime> times);
  void Show(std::shared_ptr<const Record> record, std::vector<FrameTime> times, bool same_program);
  void Select(Selection selection);

  bool keep_views_;
  QStringList paths_;
  std::shared_ptr<const Record> record_ = std::make_shared<Record>();
  std::vector<FrameTime> times_;
  std::string source_;
  RunSettings settings_;
  bool unsaved_ = false;
  Selection selection_;
  QString search_text_;
  std::shared_ptr<const std::vector<SliceId>> matches_ = std::make_shared<std::vector<SliceId>>();
  SavedView view_;
  QString view_path_;
  RunProcess* run_ = nullptr;
  QString activity_;
  Queries jobs_;
  Queries queries_;
};

}  // namespace loopscope
