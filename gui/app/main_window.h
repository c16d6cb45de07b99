#pragma once

#include <QLabel>
#include <QMainWindow>
#include <QProgressBar>

#include "app/preferences.h"
#include "app/workspace.h"
#include "commands/commands.h"

namespace loopscope {

/// One document with its views and its commands. The menus are in app/menus.h.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  /// It starts on `paths` at once, so that they are read while the views are made.
  explicit MainWindow(Preferences& preferences, const QStringList& paths = {});
  ~MainWindow() override;

  /// Shows a window that deletes itself when it is closed.
  static void OpenNew(Preferences& preferences, const QStringList& paths);

  Document& document() { return document_; }
  Workspace& workspace() { return *workspace_; }
  Preferences& preferences() { return preferences_; }
  const Commands& commands() const { return commands_; }

  /// Runs a command for the user, who reads of a failure in the window.
  void Do(const std::string& command, const Json& arguments = Json::object());
  /// Traces open together here. Each further program gets a window of its own.
  void OpenFiles(const QStringList& paths);

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void BuildStatusBar();
  void ShowState();

  Preferences& preferences_;
  Document document_{preferences_.is_stored()};
  Commands commands_;
  Workspace* workspace_ = nullptr;
  QLabel* status_ = new QLabel;
  QProgressBar* progress_ = new QProgressBar;
};

}  // namespace loopscope
