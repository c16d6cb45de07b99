#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

namespace loopscope::gui {

/// Tells when a file has been saved, whether the editor writes it in place or replaces it.
class FileWatcher : public QObject {
  Q_OBJECT

 public:
  FileWatcher();

  /// An empty path ends the watch.
  void Watch(const QString& path);
  const QString& path() const { return path_; }
  /// Signals the last change again in a moment.
  void Repeat();

 Q_SIGNALS:
  void Saved();

 private:
  void Look();

  QFileSystemWatcher watcher_;
  QTimer quiet_;
  QString path_;
};

}  // namespace loopscope::gui
