#pragma once

#include <QAction>
#include <QMenu>

#include "app/main_window.h"

namespace loopscope::gui {

/// An action's text without the mark of its shortcut, which Chinese and Korean add as "(&F)".
QString LabelOf(const QAction& action);

/// A window's commands as actions: in its menus and its palette. Each action has an object
/// name to find it by.
class Menus : public QObject {
  Q_OBJECT

 public:
  /// The window owns this.
  explicit Menus(MainWindow& window);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  /// What an action does: a command with these arguments, or first a prompt for them. The command
  /// also decides when it is enabled.
  struct Effect {
    const char* command = nullptr;
    Json arguments = Json::object();
    std::function<void(MainWindow&)> prompt;
  };

  QAction* Add(QMenu* menu, const char* name, const QString& text, const QList<QKeySequence>& keys,
               Effect effect);
  /// The command gets the action's state as "on".
  void AddSwitch(QMenu* menu, const char* command, const QString& text, bool is_on,
                 const QList<QKeySequence>& keys = {});

  void BuildFileMenu();
  void BuildExamplesMenu(QMenu* menu);
  void BuildRunMenu();
  void BuildScheduleMenu();
  void BuildSelectMenu();
  void BuildTimelineMenu();
  void BuildAnalyseMenu();
  void BuildViewMenu();
  void BuildLanguageMenu(QMenu* menu);
  void BuildHelpMenu();
  void FillViews(QMenu* menu);
  void FillRecentFiles(QMenu* menu);
  void ShowTrackMenu(const TrackNode& node, QPoint position);
  void ShowPalette(bool as_key_list);
  void ShowAbout();
  void UpdateEnabled();
  void UpdateIcons();

  MainWindow& window_;
  std::vector<std::pair<QAction*, const char*>> commands_;
};

}  // namespace loopscope::gui
