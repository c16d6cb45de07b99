#pragma once

#include <QObject>
#include <functional>
#include <map>
#include <memory>

#include "support/progress.h"

namespace loopscope::gui {

/// Runs on another thread, and returns what to do on the window's if it succeeds.
using BackgroundWork = std::function<std::function<void()>(const Progress&)>;

/// Work in the background of which only the latest answer matters, such as a search.
class Queries : public QObject {
  Q_OBJECT

 public:
  ~Queries() override { CancelAll(); }

  /// Cancels what `asker` started before. Both must last as long as this does.
  void Start(const void* asker, BackgroundWork work);
  void Cancel(const void* asker);
  void CancelAll();
  bool is_busy() const { return !running_.empty(); }

 Q_SIGNALS:
  void Progressed(const loopscope::Activity& activity);
  void Failed(const QString& message);
  void Finished();

 private:
  struct Running;

  std::map<const void*, std::shared_ptr<Running>> running_;
};

}  // namespace loopscope::gui
