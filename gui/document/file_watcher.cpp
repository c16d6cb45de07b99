#include "document/file_watcher.h"

#include <QFileInfo>

namespace loopscope {

FileWatcher::FileWatcher() {
  constexpr int kQuietMillis = 25;  // A save is several events.
  quiet_.setSingleShot(true);
  quiet_.setInterval(kQuietMillis);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, this, &FileWatcher::Repeat);
  // A file that is replaced drops out of the watch, and its folder tells when it is back.
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, &quiet_, qOverload<>(&QTimer::start));
  connect(&quiet_, &QTimer::timeout, this, &FileWatcher::Look);
}

void FileWatcher::Watch(const QString& path) {
  if (path == path_) return;
  for (const QString& old : watcher_.files() + watcher_.directories()) watcher_.removePath(old);
  path_ = path;
  is_pending_ = false;
  if (!path.isEmpty()) watcher_.addPaths({path, QFileInfo(path).absolutePath()});
}

void FileWatcher::Repeat() {
  is_pending_ = true;
  quiet_.start();
}

void FileWatcher::Look() {
  if (!is_pending_ || QFileInfo(path_).size() == 0) return;
  is_pending_ = false;
  watcher_.removePath(path_);
  watcher_.addPath(path_);
  Q_EMIT Saved();
}

}  // namespace loopscope

#include "moc_file_watcher.cpp"
