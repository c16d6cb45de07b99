#pragma once

#include <QObject>
#include <atomic>
#include <memory>
#include <optional>

#include "document/snapshot.h"
#include "native/recorder.h"

namespace loopscope::gui {

/// Records a program in the background. Stopping keeps the samples; cancelling kills the command
/// and keeps nothing.
class RecordController : public QObject {
  Q_OBJECT

 public:
  explicit RecordController(TaskGroup& jobs) : task_(jobs) {}

  bool is_recording() const { return task_.is_running(); }
  /// Those that the user gave in this window. A command from a file is never among them.
  const std::optional<native::RecordSettings>& settings() const { return settings_; }

  void Start(native::RecordSettings settings);
  /// Interrupts the command as Ctrl+C would, and kills it if it is asked again.
  void Stop() { ++*stops_; }
  void Cancel() { task_.Cancel(); }

 Q_SIGNALS:
  /// `failure` is empty unless the command failed. It then ends with the command's last output.
  void Finished(const loopscope::gui::Snapshot& snapshot, const QString& failure);

 private:
  std::optional<native::RecordSettings> settings_;
  std::shared_ptr<std::atomic<int>> stops_ = std::make_shared<std::atomic<int>>();
  Task task_;
};

/// The name of the program that a command runs.
QString ProgramNameOf(const std::vector<std::string>& command);

}  // namespace loopscope::gui
