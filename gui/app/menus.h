#pragma once

#include <QAction>
#include <QMenu>
#include <QToolBar>

#include "app/main_window.h"

namespace loopscope {

/// A window's actions, in its menus and toolbar. Each action has an object name to find it by.
class Menus : public QObject {
  Q_OBJECT

 public:
  /// The window owns this.
  explicit Menus(MainWindow& window);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  template <typename Slot>
  QAction* Add(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
               Slot slot);

  void BuildFileMenu();
  void BuildRunMenu();
  void BuildTimelineMenu();
  void BuildViewMenu();
  void BuildToolBar();
  void FillRecentFiles(QMenu* menu);
  void ShowAbout();
  void UpdateEnabled();
  void UpdateIcons();

  MainWindow& window_;
  QAction* open_ = nullptr;
  QAction* reload_ = nullptr;
  QAction* save_ = nullptr;
  QAction* run_ = nullptr;
  QAction* settings_ = nullptr;
  QAction* cancel_ = nullptr;
  QList<QAction*> timeline_actions_;
};

}  // namespace loopscope
