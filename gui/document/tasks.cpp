#include "document/tasks.h"

#include <QCoreApplication>
#include <QFutureWatcher>
#include <QPointer>
#include <QTimer>
#include <QtConcurrentRun>
#include <mutex>
#include <variant>

#include "document/qt_text.h"
#include "report/from_english.h"
#include "report/results/activity.h"

namespace loopscope::gui {
namespace {

using Outcome = std::variant<std::function<void()>, Error>;

// The application owns the pools, and waits for their work when it is destroyed.
QThreadPool* PoolFor(TaskGroup::Kind kind) {
  constexpr int kJobThreads = 32;  // A job mostly waits, for a disk or for the worker.
  static std::array<QPointer<QThreadPool>, 2> pools;
  QPointer<QThreadPool>& pool = pools.at(static_cast<size_t>(kind));
  if (pool == nullptr) {
    pool = new QThreadPool(QCoreApplication::instance());
    pool->setMaxThreadCount(
        kind == TaskGroup::Kind::kJobs ? kJobThreads : std::max(2, QThread::idealThreadCount()));
  }
  return pool;
}

Outcome Attempt(const BackgroundWork& work, const Progress& progress) {
  try {
    const CancellationScope scope(&progress);
    progress.StopIfCancelled();  // It may have waited for a thread.
    return work(progress);
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return TranslatedError(TaskGroup::tr("There is not enough memory."));
  } catch (const std::exception& failure) {
    return Error(ErrorKind::kRun, failure.what());
  }
}

}  // namespace

// The other thread only leaves its latest report here, and the window's looks now and then.
struct Task::State {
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

void TaskGroup::CancelAll() {
  while (!running_.empty()) (*running_.begin())->Cancel();
}

void Task::Start(BackgroundWork work, Details details) {
  constexpr int kMillisPerReport = 50;
  Cancel();
  state_ = std::make_shared<State>();
  group_.running_.insert(this);
  auto* watcher = new QFutureWatcher<Outcome>(&group_);
  watcher_ = watcher;
  QObject::connect(watcher, &QFutureWatcherBase::finished, watcher,
                   [this, watcher, &group = group_, on_failure = std::move(details.on_failure)] {
                     const Outcome outcome = watcher->future().takeResult();
                     Release();  // What follows may start this task again, or destroy it.
                     if (const auto* error = std::get_if<Error>(&outcome)) {
                       if (on_failure) on_failure(*error);
                       Q_EMIT group.Failed(ToQt(report::ErrorText(*error)));
                     } else {
                       std::get<0>(outcome)();
                     }
                     Q_EMIT group.Changed();
                   });
  watcher->setFuture(QtConcurrent::run(
      PoolFor(group_.kind_),
      [work = std::move(work), state = state_] { return Attempt(work, state->progress); }));
  Q_EMIT group_.Changed();
  if (group_.kind_ != TaskGroup::Kind::kJobs) return;
  auto* reports = new QTimer(watcher);
  QObject::connect(reports, &QTimer::timeout, watcher, [this, details] {
    const std::optional<Activity> report = state_->TakeReport();
    if (!report) return;
    if (details.on_report) details.on_report(*report);
    ShowProgress(details.description, *report);
  });
  reports->start(kMillisPerReport);
  ShowProgress(details.description, {});
}

void Task::ShowProgress(const QString& description, const Activity& activity) {
  const bool is_described = !description.isEmpty() && activity.stage != Activity::Stage::kIndexing;
  const QString text = is_described ? description : ToQt(report::ActivityText(activity));
  // A bar with no total would animate, and take a core from the kernels that are being timed.
  if (description.isEmpty() && activity.total == 0)
    return Q_EMIT group_.Progressed(text, activity.stage > Activity::Stage::kCompiling ? 1 : 0, 1);
  const int64_t scale = 1 + activity.total / std::numeric_limits<int>::max();
  Q_EMIT group_.Progressed(text, static_cast<int>(activity.done / scale),
                           static_cast<int>(activity.total / scale));
}

void Task::Cancel() {
  if (state_) state_->progress.Cancel();
  Release();
}

void Task::Release() {
  if (!state_) return;
  state_ = nullptr;
  group_.running_.erase(this);
  // Not at once, since this may be one of the watcher's own signals.
  QObject::disconnect(watcher_, nullptr, watcher_, nullptr);
  for (QTimer* reports : watcher_->findChildren<QTimer*>()) reports->stop();
  std::exchange(watcher_, nullptr)->deleteLater();
}

}  // namespace loopscope::gui

#include "moc_tasks.cpp"
