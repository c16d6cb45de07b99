#pragma once

#include <QObject>
#include <map>
#include <optional>

#include "document/file_watcher.h"
#include "document/opening.h"
#include "session/run.h"

namespace loopscope::gui {

/// The loop of editing and running: it holds the program and its settings, watches its file, and
/// has the worker run it.
///
///   kIdle -> kReading -> kRunning -> kCollecting -> kIdle
///
/// A program that is not a script in a file of its own skips `kReading`. A failure or `Cancel`
/// leads from any state to `kIdle`, and leaves what is shown as it is. A save of the file leads
/// from `kRunning` back to `kReading`.
class RunController : public QObject {
  Q_OBJECT

 public:
  enum class State : uint8_t { kIdle, kReading, kRunning, kCollecting };

  RunController(const Snapshot& shown, TaskGroup& jobs);

  State state() const { return task_.is_running() ? state_ : State::kIdle; }
  bool can_run() const { return program_.has_value(); }
  bool is_model() const {
    return program_ && program_->format == session::ProgramFile::Format::kModel;
  }
  /// Whether the file has another text than the one on screen.
  bool is_outdated() const {
    return !is_trying_ &&
           (file_has_changed_ || read_->program.source != shown_.record().program.source);
  }
  /// It must be possible to run it.
  const session::ProgramFile& program() const;
  bool has_own_file() const { return !watched_.empty(); }

  const RunSettings& settings() const { return settings_; }
  void SetSettings(RunSettings settings) { settings_ = std::move(settings); }
  /// Applies once the user has run the file: opening one never runs it.
  void SetRerunOnSave(bool reruns) { reruns_on_save_ = reruns; }

  /// These do nothing while any job is in progress.
  void Run();
  /// Shows its kernels as they would be on a GPU such as "sm_90", in place of any run.
  void CompileAhead(const std::string& architecture);
  /// Runs another text of the script briefly, and shows that if it succeeds. If it `is_a_try`, the
  /// file is not followed from then on. `function` runs if no other has been chosen.
  void RunText(std::string text, const std::string& function, bool is_a_try,
               std::function<void()> on_success);
  /// Writes the text that is being tried to the script's file, which must still hold `original`.
  void SaveText(const std::string& original);
  void Cancel() { task_.Cancel(); }

  /// The document calls this with all that it opens.
  void Follow(const OpenedFiles& files, bool is_reloaded);
  /// Asks to open this file when it is saved. It is for a file that may fail to open.
  void WatchUntilOpen(const std::string& path);

 Q_SIGNALS:
  /// The file was read for a run, and there is no earlier run to keep on screen meanwhile.
  void Reread(const loopscope::gui::OpenedFiles& files);
  void ReloadRequested(const std::string& path);
  void BecameOutdated();
  /// `same_program` says that it has the frames of the record that is shown.
  void Finished(const loopscope::gui::Snapshot& snapshot, bool same_program);
  void Failed(const loopscope::Error& error);

 private:
  enum class Purpose : uint8_t { kRun, kQuickRun, kCompileAhead };

  void FollowSave();
  void Begin(Purpose purpose);
  void Read(Purpose purpose);
  void Execute(Purpose purpose) {
    Execute(purpose, program(), [] {});
  }
  // `on_success` is called just before the result is shown.
  void Execute(Purpose purpose, const session::ProgramFile& program,
               const std::function<void()>& on_success);
  void Collect(std::shared_ptr<const session::RunOutput> output, const std::optional<Roofs>& roofs,
               const std::function<void()>& on_success);

  const Snapshot& shown_;
  TaskGroup& jobs_;
  State state_ = State::kIdle;
  std::optional<session::ProgramFile> program_;
  std::shared_ptr<const Record> read_ = shown_.shared_record();  // What `program_` was read into.
  std::string watched_;  // The path of the script's file, if it has one.
  RunSettings settings_;
  std::string architecture_;
  bool reruns_on_save_ = true;
  bool has_been_run_ = false;
  bool file_has_changed_ = false;
  bool is_trying_ = false;      // `program_` has a text that its file does not.
  std::map<int, Roofs> roofs_;  // Of this machine, by the number of threads that was asked for.
  FileWatcher watcher_;
  Task task_;
};

}  // namespace loopscope::gui
