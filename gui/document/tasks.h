#pragma once

#include <QObject>
#include <functional>
#include <memory>
#include <set>

#include "support/progress.h"

namespace loopscope::gui {

/// Runs on another thread, and returns what to do on the window's if it succeeds. The first part
/// must own all that it uses, and touch no object of the window.
using BackgroundWork = std::function<std::function<void()>(const Progress&)>;

class Task;

/// Tasks that share threads, and whose failures and progress are told in one place.
class TaskGroup : public QObject {
  Q_OBJECT

 public:
  /// Jobs are what the user asks for and waits for, such as opening or running. Queries are what
  /// views work out. Each kind has threads of its own, so that no query can hold up a job.
  enum class Kind : uint8_t { kJobs, kQueries };

  explicit TaskGroup(Kind kind) : kind_(kind) {}

  bool is_busy() const { return !running_.empty(); }
  void CancelAll();

 Q_SIGNALS:
  /// A task has started, or has ended by itself.
  void Changed();
  /// Only of jobs. `total` is 0 if it is not known.
  void Progressed(const QString& activity, int done, int total);
  void Failed(const QString& message);

 private:
  friend class Task;

  Kind kind_;
  std::set<Task*> running_;
};

/// The handle of one piece of background work at a time. Starting more work, cancelling or
/// destroying the handle stops the work at its next check, and its result is never delivered. So a
/// result may refer to whatever owns the handle. The group must outlast it.
class Task {
 public:
  struct Details {
    /// What the status bar says. If it is empty, that follows the work's own reports.
    QString description;
    /// Is called before the group tells of the failure.
    std::function<void(const Error&)> on_failure;
    /// Is called with a job's latest report, a few times a second.
    std::function<void(const Activity&)> on_report;
  };

  explicit Task(TaskGroup& group) : group_(group) {}
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  ~Task() { Cancel(); }

  void Start(BackgroundWork work, Details details = {});
  void Cancel();
  /// Lets the work go on to its end, unseen. The program waits for it before it exits.
  void Release();
  bool is_running() const { return state_ != nullptr; }

 private:
  struct State;

  void ShowProgress(const QString& description, const Activity& activity);

  TaskGroup& group_;
  std::shared_ptr<State> state_;
  QObject* watcher_ = nullptr;  // It delivers the result and the reports.
};

}  // namespace loopscope::gui
