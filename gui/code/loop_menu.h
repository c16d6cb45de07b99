#pragma once

#include <QMenu>
#include <list>

#include "document/document.h"

namespace loopscope::gui {

/// The context menu of some loops: the steps that can be tried on each. Those that are not legal
/// are disabled, and their tooltips say why. It deletes itself when it closes.
class LoopMenu : public QMenu {
  Q_OBJECT

 public:
  /// `loops` are nodes of the loop tree. `others` are the view's own actions, which come last.
  LoopMenu(Document& document, const std::vector<size_t>& loops, const QList<QAction*>& others,
           QWidget* parent);

  /// Asks for steps as text, and tries them on this kernel.
  static void AskForSteps(Document& document, const std::string& function, QWidget* parent);

 private:
  void AddSteps(QMenu* menu, FrameId loop);

  Document& document_;
  std::list<Task> searches_;
};

}  // namespace loopscope::gui
