#pragma once

#include <QAction>
#include <QLabel>
#include <QMainWindow>
#include <QProgressBar>
#include <QStackedLayout>

#include "app/keyboard_focus.h"
#include "app/preferences.h"
#include "app/workspace.h"
#include "commands/commands.h"
#include "demo/caption_bar.h"

namespace loopscope::gui {

/// One document with its views and its commands. The menus are in app/menus.h.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  /// It starts on `paths` at once, so that they are read while the views are made.
  explicit MainWindow(Preferences& preferences, const session::Paths& paths = {});
  ~MainWindow() override;

  /// Shows a window that deletes itself when it is closed.
  static MainWindow& OpenNew(Preferences& preferences, const session::Paths& paths);

  Document& document() { return document_; }
  Workspace& workspace() { return *workspace_; }
  CaptionBar& caption_bar() { return *caption_bar_; }
  Preferences& preferences() { return preferences_; }
  const Commands& commands() const { return commands_; }
  /// The item of the menus that has this name.
  QAction* Action(const char* name) const { return findChild<QAction*>(QLatin1String(name)); }

  /// Runs a command for the user, who reads of a failure in the window.
  void Do(const std::string& command, const Json& arguments = Json::object());
  /// Traces open together here. Each further program gets a window of its own.
  void OpenFiles(const session::Paths& paths);
  /// Plays a bundled script: here if nothing is open, and otherwise in a new window.
  void StartTour(const QString& name);
  /// Shows a view, and gives it the focus.
  void GoToView(const std::string& name);

 protected:
  bool focusNextPrevChild(bool is_forward) override { return focus_.Step(is_forward); }
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  bool is_empty() const { return document_.title().isEmpty() && !document_.is_busy(); }
  void BuildStatusBar();
  void ShowState();
  void ShowPreview();

  Preferences& preferences_;
  Document document_{preferences_.is_stored()};
  Commands commands_;
  KeyboardFocus focus_{*this};
  Workspace* workspace_ = nullptr;
  QStackedLayout* pages_ = new QStackedLayout;
  QWidget* start_page_ = nullptr;  ///< Made when the window is first empty.
  QWidget* preview_page_ = nullptr;
  CaptionBar* caption_bar_ = new CaptionBar;
  QLabel* status_ = new QLabel;
  QProgressBar* progress_ = new QProgressBar;
};

}  // namespace loopscope::gui
