#pragma once

#include <QDockWidget>
#include <QMainWindow>

#include "document/document.h"
#include "explorer/frame_tree_view.h"
#include "timeline/timeline_view.h"

namespace loopscope {

/// The views, each in a dock. It is a main window only because that is what holds docks.
class Workspace : public QMainWindow {
  Q_OBJECT

 public:
  explicit Workspace(Document& document);

  TimelineView& timeline() const { return *timeline_; }
  const QList<QDockWidget*>& docks() const { return docks_; }

  void FocusFrameFilter();
  /// Frames and source above, the timeline and the summary below, and details at the right.
  void ResetLayout();

 private:
  QDockWidget* AddDock(const char* name, const QString& title, QWidget* view);

  FrameTreeView* frame_tree_;
  TimelineView* timeline_;
  QList<QDockWidget*> docks_;
  QDockWidget* frames_dock_;
  QDockWidget* source_dock_;
  QDockWidget* timeline_dock_;
  QDockWidget* summary_dock_;
  QDockWidget* problems_dock_;
  QDockWidget* inspector_dock_;
  QDockWidget* run_dock_;
};

}  // namespace loopscope
