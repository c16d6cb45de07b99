#include "document/file_watcher.h"

#include <QFileInfo>

namespace loopscope::gui {

FileWatcher::FileWatcher() {
  quiet_.setSingleShot(true);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, this, &FileWatcher::Repeat);
  connect(&quiet_, &QTimer::timeout, this, &FileWatcher::Look);
}

// A file that is replaced drops out of the watch, so even the same path is added anew.
void FileWatcher::Watch(const QString& path) {
  for (const QString& old : watcher_.files()) watcher_.removePath(old);
  if (std::exchange(path_, path) != path) quiet_.stop();
  if (!path.isEmpty()) watcher_.addPath(path);
}

void FileWatcher::Repeat() {
  constexpr int kQuietMillis = 25;  // A save is several events.
  quiet_.start(kQuietMillis);
}

void FileWatcher::Look() {
  constexpr int kMissingMillis = 150;
  if (QFileInfo(path_).size() == 0) return quiet_.start(kMissingMillis);
  Watch(QString(path_));
  Q_EMIT Saved();
}

}  // namespace loopscope::gui

#include "moc_file_watcher.cpp"
