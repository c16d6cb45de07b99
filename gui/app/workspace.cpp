#include "app/workspace.h"

#include "explorer/source_view.h"
#include "inspector/inspector_view.h"
#include "inspector/run_view.h"
#include "problems/problems_view.h"
#include "summary/summary_view.h"

namespace loopscope {

Workspace::Workspace(Document& document)
    : frame_tree_(new FrameTreeView(document)), timeline_(new TimelineView(document)) {
  setWindowFlags(Qt::Widget);
  setDockNestingEnabled(true);
  auto* problems = new ProblemsView(document);
  frames_dock_ = AddDock("framesDock", tr("Frames"), frame_tree_);
  source_dock_ = AddDock("sourceDock", tr("Source"), new SourceView(document));
  timeline_dock_ = AddDock("timelineDock", tr("Timeline"), timeline_);
  summary_dock_ = AddDock("summaryDock", tr("Summary"), new SummaryView(document));
  problems_dock_ = AddDock("problemsDock", tr("Problems"), problems);
  inspector_dock_ = AddDock("inspectorDock", tr("Inspector"), new InspectorView(document));
  run_dock_ = AddDock("runDock", tr("Run"), new RunView(document));

  connect(problems, &ProblemsView::CountChanged, this, [this, &document](int count) {
    problems_dock_->setWindowTitle(count == 0 ? tr("Problems") : tr("Problems (%1)").arg(count));
    const std::optional<RunInfo>& run = document.record().run;
    const bool urgent = run ? run->check && !run->check->passed : count > 0;
    (urgent ? problems_dock_ : summary_dock_)->raise();
  });
}

QDockWidget* Workspace::AddDock(const char* name, const QString& title, QWidget* view) {
  auto* dock = new QDockWidget(title, this);
  dock->setObjectName(name);
  dock->setWidget(view);
  docks_ << dock;
  return dock;
}

void Workspace::FocusFrameFilter() {
  frames_dock_->show();
  frames_dock_->raise();
  frame_tree_->FocusFilter();
}

void Workspace::ResetLayout() {
  for (QDockWidget* dock : docks_) {
    dock->setFloating(false);
    removeDockWidget(dock);
  }
  addDockWidget(Qt::LeftDockWidgetArea, frames_dock_);
  addDockWidget(Qt::LeftDockWidgetArea, timeline_dock_);
  addDockWidget(Qt::LeftDockWidgetArea, summary_dock_);
  addDockWidget(Qt::RightDockWidgetArea, inspector_dock_);
  addDockWidget(Qt::RightDockWidgetArea, run_dock_);
  splitDockWidget(frames_dock_, source_dock_, Qt::Horizontal);
  tabifyDockWidget(summary_dock_, problems_dock_);
  for (QDockWidget* dock : docks_) dock->show();
  summary_dock_->raise();

  const auto wide = [this](int percent) { return window()->width() * percent / 100; };
  const auto tall = [this](int percent) { return window()->height() * percent / 100; };
  resizeDocks({timeline_dock_, inspector_dock_}, {wide(75), wide(25)}, Qt::Horizontal);
  resizeDocks({frames_dock_, source_dock_}, {wide(30), wide(45)}, Qt::Horizontal);
  resizeDocks({frames_dock_, timeline_dock_, summary_dock_}, {tall(50), tall(16), tall(24)},
              Qt::Vertical);
  resizeDocks({inspector_dock_, run_dock_}, {tall(60), tall(30)}, Qt::Vertical);
}

}  // namespace loopscope

#include "moc_workspace.cpp"
