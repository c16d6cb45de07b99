#include "app/tool_bar.h"

namespace loopscope::gui {

ToolBar::ToolBar(MainWindow& window) : QToolBar(tr("Toolbar")), window_(window) {
  setMovable(false);
  setIconSize({16, 16});
  setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  window_.Action("record")->setIconText(tr("Record"));
  window_.Action("stopRecording")->setIconText(tr("Stop"));
  window_.Action("tune")->setIconText(tr("Tune"));
  window_.Action("longestGap")->setIconText(tr("Longest Gap"));
  window_.Action("criticalPath")->setIconText(tr("Critical Path"));
  of_document_ = ActionsOfDocument();
  connect(&window.document(), &Document::StateChanged, this, &ToolBar::Refill);
  connect(&window.workspace().timeline(), &TimelineView::SceneChanged, this, &ToolBar::Refill,
          Qt::QueuedConnection);
  Refill();
}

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
      if (window_.Action(name)->isEnabled()) actions << window_.Action(name);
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
  if (document.is_busy()) wanted << nullptr << window_.Action("cancel");
  if (document.recorder().is_recording()) wanted << window_.Action("stopRecording");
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
