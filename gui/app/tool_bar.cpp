#include "app/tool_bar.h"

#include "document/qt_text.h"

namespace loopscope::gui {

ToolBar::ToolBar(MainWindow& window) : QToolBar(tr("Toolbar")), window_(window) {
  setMovable(false);
  setIconSize({16, 16});
  setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  Named("record")->setIconText(tr("Record"));
  Named("stopRecording")->setIconText(tr("Stop"));
  Named("tune")->setIconText(tr("Tune"));
  Named("longestGap")->setIconText(tr("Longest Gap"));
  Named("criticalPath")->setIconText(tr("Critical Path"));
  of_document_ = ActionsOfDocument();
  connect(&window.document(), &Document::StateChanged, this, &ToolBar::Refill);
  connect(&window.workspace().timeline(), &TimelineView::SceneChanged, this, &ToolBar::Refill,
          Qt::QueuedConnection);
  Refill();
}

QAction* ToolBar::Named(const char* name) const { return window_.findChild<QAction*>(ToQt(name)); }

QList<QAction*> ToolBar::ActionsOfDocument() const {
  using Group = std::vector<const char*>;
  const Document& document = window_.document();
  const Record& record = document.record();
  const bool has_code = !record.kernels().empty();
  std::vector<Group> groups{{"open", "record"}};
  if (Holds<OpenedRecording>(record)) {
    groups = {{"open", "save"}, {"recordAgain"}, {"hottest", "side_by_side"}, {"compareWith"}};
  } else if (record.has_program()) {
    const bool is_kernel = LayoutKindFor(document, false) == LayoutKind::kKernel;
    groups = {{"open", "save"},
              {"run", "runSettings", is_kernel ? "tune" : "compareBackends"},
              has_code ? Group{"hottest", "side_by_side"} : Group{"hottest"},
              record.run ? Group{"pinBaseline", "compareWith"} : Group()};
  } else if (!document.paths().empty()) {
    groups = {{"open", "export", "saveReport"},
              {"compareWith"},
              {"showAll", "longestGap", "criticalPath"}};
    // The steps are found after the trace is shown, so this comes last and moves no other button.
    const std::shared_ptr<const Guides>& guides = window_.workspace().timeline().scene().guides;
    if (guides && guides->typical_step) groups.back().push_back("typicalStep");
  }
  QList<QAction*> actions;
  for (const Group& group : groups) {
    if (!actions.empty() && actions.back() != nullptr) actions << nullptr;
    for (const char* name : group) {
      if (Named(name)->isEnabled()) actions << Named(name);
    }
  }
  if (actions.back() == nullptr) actions.pop_back();
  return actions;
}

// A job disables most actions. They keep their places meanwhile, so that no button moves.
void ToolBar::Refill() {
  const Document& document = window_.document();
  if (!document.is_busy()) of_document_ = ActionsOfDocument();
  QList<QAction*> wanted = of_document_;
  if (document.is_busy()) wanted << nullptr << Named("cancel");
  if (document.recorder().is_recording()) wanted << Named("stopRecording");
  if (std::exchange(shown_, wanted) == wanted) return;
  for (QAction* action : actions()) {
    removeAction(action);
    if (action->isSeparator()) delete action;
  }
  for (QAction* action : wanted) {
    if (action == nullptr) {
      addSeparator();
    } else {
      addAction(action);
    }
  }
}

}  // namespace loopscope::gui

#include "moc_tool_bar.cpp"
