#pragma once

#include <QObject>
#include <functional>
#include <memory>
#include <vector>

#include "attribution/frame_times.h"
#include "document/open_file.h"
#include "document/run_process.h"

namespace loopscope {

/// What the user has picked, in whichever view.
struct Selection {
  FrameId frame = kNoFrame;
  SliceId slice = kNoSlice;
  int line = 0;  ///< The line to show: the frame's first, unless a line itself was picked.
  /// The slices that go with it, in order of id.
  std::vector<SliceId> lit;
};

/// The open file, its latest run and the one selection. Views talk to this and never to each
/// other. It does one job at a time, in the background; a job that fails changes nothing.
class Document : public QObject {
  Q_OBJECT

 public:
  Document();
  ~Document() override;

  /// The file that was opened. Empty if there is none, and then the record is empty too.
  const QString& path() const { return path_; }
  const Record& record() const { return *record_; }
  /// One for each of the record's frames.
  const std::vector<FrameTime>& times() const { return times_; }
  /// A frame's time in an average step.
  double NanosPerStep(const FrameTime& time) const;
  const Selection& selection() const { return selection_; }

  const RunSettings& settings() const { return settings_; }
  void SetSettings(RunSettings settings) { settings_ = std::move(settings); }

  bool is_busy() const { return run_ != nullptr || job_ != nullptr; }
  bool can_run() const { return !source_.empty(); }
  bool has_unsaved_run() const { return unsaved_; }

  /// Cancels any other job.
  void Open(const QString& path);
  void Run();
  void Save(const QString& path);
  void Cancel();

  void SelectFrame(FrameId frame);
  void SelectSlice(SliceId slice);
  /// Selects the innermost frame on a line of the source.
  void SelectLine(int line);
  /// Lights every slice of this name, and selects the frame that they have in common.
  void SelectName(const std::string& name);

 Q_SIGNALS:
  /// `same_program` says that the frames are unchanged, and only the run is new.
  void RecordChanged(bool same_program);
  void SelectionChanged();
  /// A job has started or ended.
  void StateChanged();
  /// `total` is 0 if it is not known.
  void Progressed(const QString& activity, int done, int total);
  void Failed(const QString& message);
  void Cancelled();
  /// A file has been opened or saved.
  void FileUsed(const QString& path);

 private:
  /// Runs on another thread, and returns what to do on this one if it succeeds.
  using Work = std::function<std::function<void()>(const Progress&)>;

  void StartJob(const QString& activity, const Work& work);
  void DropJobs();
  void Fail(const Error& error);
  void Show(std::shared_ptr<const Record> record, std::vector<FrameTime> times, bool same_program);
  void Select(Selection selection);
  Selection SelectionOf(FrameId frame) const;

  QString path_;
  std::shared_ptr<const Record> record_ = std::make_shared<Record>();
  std::vector<FrameTime> times_;
  std::string source_;
  Selection selection_;
  RunSettings settings_;
  bool unsaved_ = false;
  RunProcess* run_ = nullptr;
  std::shared_ptr<Progress> job_;
};

}  // namespace loopscope
