#pragma once

#include <QObject>
#include <QProcess>
#include <QTimer>
#include <optional>

#include "record/record_file.h"
#include "record/tensor_values.h"

namespace loopscope::gui {

/// One run, in a child process of this program. However the child ends, exactly one of
/// `Finished` and `Failed` follows. Destroying this kills the child.
class RunProcess : public QObject {
  Q_OBJECT

 public:
  /// Without a time limit, a run is stopped when it has reported no progress for this long.
  static constexpr int kStallSeconds = 60;

  explicit RunProcess(const RunRequest& request);
  ~RunProcess() override;

  /// Ends the run with an error of kind `kCancelled`.
  void Cancel();

  /// What the run is doing, as a phrase: "Compiling conv (3 of 12)".
  static QString Describe(const Activity& activity);

 Q_SIGNALS:
  void Progressed(const loopscope::Activity& activity);
  /// `record` is a saved run's bytes, and `values` are for `DecodeValues`.
  void Finished(const QByteArray& record, const QByteArray& values);
  void Failed(const loopscope::Error& error);

 private:
  void ReadMessages();
  void OnTimeout();
  void OnExit();
  void Stop(ErrorKind kind, const QString& message);

  std::string path_;
  double timeout_seconds_;
  QProcess process_;
  QTimer deadline_;
  Activity activity_;
  std::optional<Error> error_;
  qint64 record_bytes_ = 0;  // Known once the messages are over.
};

}  // namespace loopscope::gui
