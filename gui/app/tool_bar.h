#pragma once

#include <QToolBar>

#include "app/main_window.h"

namespace loopscope::gui {

/// The few actions of the menus that apply to what is open. The menus must exist already.
class ToolBar : public QToolBar {
  Q_OBJECT

 public:
  explicit ToolBar(MainWindow& window);

 private:
  QList<QAction*> ActionsOfDocument() const;
  void Refill();

  MainWindow& window_;
  QList<QAction*> of_document_;
  QList<QAction*> shown_;  // Null stands for a separator.
};

}  // namespace loopscope::gui
