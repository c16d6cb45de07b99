#include "app/workspace.h"

#include "document/qt_text.h"
#include "explorer/source_view.h"
#include "inspector/inspector_view.h"
#include "inspector/run_view.h"
#include "marks/marks_view.h"
#include "problems/problems_view.h"
#include "summary/report_view.h"
#include "summary/summary_view.h"

namespace loopscope {

using Layout = Preferences::Layout;

Workspace::Workspace(Document& document, Preferences& preferences)
    : document_(document),
      preferences_(preferences),
      frame_tree_(new FrameTreeView(document)),
      timeline_(new TimelineView(document)) {
  setWindowFlags(Qt::Widget);
  setDockNestingEnabled(true);
  setAnimated(false);
  // Before the views below hear of a record, so that they can ask for a place in its layout.
  connect(&document, &Document::RecordChanged, this, &Workspace::FollowRecord);
  auto* problems = new ProblemsView(document);
  auto* summary = new SummaryView(document);
  AddDock("frames", tr("Frames"), frame_tree_);
  AddDock("source", tr("Source"), new SourceView(document));
  AddDock("timeline", tr("Timeline"), timeline_);
  AddDock("table", tr("Table"), new ReportView(document));
  AddDock("summary", tr("Summary"), summary);
  AddDock("marks", tr("Marks"), new MarksView(document));
  AddDock("problems", tr("Problems"), problems);
  AddDock("inspector", tr("Inspector"), new InspectorView(document));
  AddDock("facts", tr("Facts"), new RunView(document));
  timeline_->SetWheelZooms(preferences.wheel_zooms());

  connect(
      problems, &ProblemsView::CountChanged, this,
      [this](int count, bool is_urgent) {
        Dock("problems")
            .setWindowTitle(count == 0 ? tr("Problems") : tr("Problems (%1)").arg(count));
        Dock(is_urgent ? "problems" : "summary").raise();
      },
      Qt::QueuedConnection);  // A new layout has no tabs to raise until it has been applied.
  connect(summary, &SummaryView::ScopeChanged, this, [this](const QString& title, bool is_range) {
    Dock("summary").setWindowTitle(title);
    if (is_range && !Dock("marks").widget()->hasFocus()) Dock("summary").raise();
  });
}

void Workspace::AddDock(const char* name, const QString& title, QWidget* view) {
  auto* dock = new QDockWidget(title, this);
  dock->setObjectName(QStringLiteral("%1Dock").arg(ToQt(name)));
  dock->setWidget(view);
  docks_ << dock;
}

QDockWidget& Workspace::Dock(const std::string& name) const {
  QStringList names;
  for (QDockWidget* dock : docks_) {
    names << dock->objectName().remove(QStringLiteral("Dock"));
    if (names.back() == ToQt(name)) return *dock;
  }
  throw InputError("there is no view '{}'. There are: {}", name,
                   names.join(QStringLiteral(", ")).toStdString());
}

void Workspace::Show(const std::string& name) const {
  Dock(name).show();
  Dock(name).raise();
}

void Workspace::FocusSearch() {
  if (document_.trace().tracks.empty()) {
    if (document_.record().has_program()) FocusFrameFilter();
    return;
  }
  Show("timeline");
  timeline_->FocusSearch();
}

void Workspace::FocusFrameFilter() {
  Show("frames");
  frame_tree_->FocusFilter();
}

void Workspace::ToggleDetails() {
  if (!with_details_.isEmpty()) {
    restoreState(std::exchange(with_details_, {}));
    return;
  }
  with_details_ = saveState();
  for (QDockWidget* dock : docks_) dock->setVisible(dock->widget() == timeline_);
  timeline_->canvas()->setFocus();
}

void Workspace::FollowRecord() {
  const Trace& trace = document_.trace();
  Layout layout = trace.tracks.empty() && !trace.tables.empty() ? Layout::kTable : Layout::kTrace;
  if (document_.record().has_program()) layout = Layout::kProgram;
  if (layout != layout_) {
    RememberLayout();
    layout_ = layout;
    RestoreLayout();
  }
  if (layout == Layout::kTrace) {
    Dock("table").setVisible(!trace.tables.empty());
    timeline_->canvas()->setFocus();
  }
}

void Workspace::RememberLayout() {
  preferences_.SetDocks(layout_, with_details_.isEmpty() ? saveState() : with_details_);
}

void Workspace::RestoreLayout() {
  ResetLayout();
  restoreState(preferences_.docks(layout_));
}

void Workspace::ResetLayout() {
  with_details_.clear();
  for (QDockWidget* dock : docks_) {
    dock->setFloating(false);
    removeDockWidget(dock);
  }
  const auto dock = [this](const char* name) { return &Dock(name); };
  const bool is_program = layout_ == Layout::kProgram;
  QDockWidget* main = dock(layout_ == Layout::kTable ? "table" : "timeline");
  for (QDockWidget* left : {dock("frames"), main, dock("summary")})
    addDockWidget(Qt::LeftDockWidgetArea, left);
  for (QDockWidget* right : {dock("inspector"), dock("facts")})
    addDockWidget(Qt::RightDockWidgetArea, right);
  splitDockWidget(dock("frames"), dock("source"), Qt::Horizontal);
  for (const char* tab : {layout_ == Layout::kTable ? "timeline" : "table", "marks", "problems"})
    tabifyDockWidget(dock("summary"), dock(tab));
  for (QDockWidget* shown : {main, dock("summary"), dock("problems"), dock("facts")}) shown->show();
  for (const char* name : {"frames", "source"}) dock(name)->setVisible(is_program);
  for (const char* name : {"inspector", "marks"}) dock(name)->setVisible(layout_ != Layout::kTable);
  if (!document_.trace().tables.empty()) dock("table")->show();
  dock("summary")->raise();
  timeline_->canvas()->setFocus();

  const auto wide = [this](int percent) { return window()->width() * percent / 100; };
  const auto tall = [this](int percent) { return window()->height() * percent / 100; };
  resizeDocks({main, dock("facts")}, {wide(75), wide(25)}, Qt::Horizontal);
  if (is_program) {
    resizeDocks({dock("frames"), dock("source")}, {wide(30), wide(45)}, Qt::Horizontal);
    resizeDocks({dock("frames"), main, dock("summary")}, {tall(44), tall(22), tall(24)},
                Qt::Vertical);
  } else {
    resizeDocks({main, dock("summary")}, {tall(66), tall(24)}, Qt::Vertical);
  }
  resizeDocks({dock("inspector"), dock("facts")},
              {tall(is_program ? 60 : 66), tall(is_program ? 30 : 24)}, Qt::Vertical);
}

}  // namespace loopscope

#include "moc_workspace.cpp"
