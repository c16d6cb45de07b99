#pragma once

#include <QObject>
#include <QTimer>

#include "document/snapshot.h"
#include "session/open.h"

namespace loopscope::gui {

/// The first slices of a trace that takes long to open. They are kept apart from the document's own
/// record, since no conclusion may be drawn from a part of a file.
class PreviewModel : public QObject {
  Q_OBJECT

 public:
  PreviewModel();

  /// It has no slices unless there is something to show.
  const Snapshot& snapshot() const { return snapshot_; }
  bool is_shown() const { return snapshot_.record().trace.size() > 0; }

  /// These files are being opened. Their start is read if most of that is still to do in a moment.
  void Begin(const session::Paths& paths);
  void FollowOpening(const Activity& activity) { activity_ = activity; }
  void End();

 Q_SIGNALS:
  void Changed();

 private:
  void ReadIfSlow();

  session::Paths paths_;
  Activity activity_;
  Snapshot snapshot_;
  QTimer patience_;
  TaskGroup jobs_{TaskGroup::Kind::kJobs};  // Its failures are the opening's too, which tells them.
  Task reading_{jobs_};
};

}  // namespace loopscope::gui
