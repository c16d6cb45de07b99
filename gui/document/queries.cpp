#include "document/queries.h"

#include <QFutureWatcher>
#include <QTimer>
#include <QtConcurrentRun>
#include <mutex>

#include "document/qt_text.h"

namespace loopscope::gui {

// The other thread only leaves its latest report here, and never touches an object of the window.
struct Queries::Running {
  std::mutex mutex;
  std::optional<Activity> latest;
  Progress progress{[this](const Activity& activity) {
    const std::scoped_lock lock(mutex);
    latest = activity;
  }};

  std::optional<Activity> TakeReport() {
    const std::scoped_lock lock(mutex);
    return std::exchange(latest, std::nullopt);
  }
};

void Queries::Start(const void* asker, BackgroundWork work) {
  constexpr int kMillisPerReport = 50;
  Cancel(asker);
  const auto running = running_[asker] = std::make_shared<Running>();
  const auto is_wanted = [this, asker, running] {
    return running_.contains(asker) && running_[asker] == running;
  };
  auto* watcher = new QFutureWatcher<std::function<void()>>(this);
  connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, asker, is_wanted] {
    watcher->deleteLater();
    if (!is_wanted()) return;
    running_.erase(asker);
    watcher->future().takeResult()();
    Q_EMIT Finished();
  });
  auto* reports = new QTimer(watcher);
  connect(reports, &QTimer::timeout, this, [this, running, is_wanted] {
    if (const std::optional<Activity> report = running->TakeReport(); report && is_wanted())
      Q_EMIT Progressed(*report);
  });
  reports->start(kMillisPerReport);
  watcher->setFuture(
      QtConcurrent::run([this, work = std::move(work), running]() -> std::function<void()> {
        try {
          return work(running->progress);
        } catch (const std::bad_alloc&) {
          return [this] { Q_EMIT Failed(tr("There is not enough memory.")); };
        } catch (const std::exception& failure) {
          return [this, message = ToQt(failure.what())] { Q_EMIT Failed(message); };
        }
      }));
}

void Queries::Cancel(const void* asker) {
  if (const auto running = running_.extract(asker)) running.mapped()->progress.Cancel();
}

void Queries::CancelAll() {
  while (!running_.empty()) Cancel(running_.begin()->first);
}

}  // namespace loopscope::gui

#include "moc_queries.cpp"
