#pragma once

#include <QLabel>
#include <QMainWindow>
#include <QProgressBar>

#include "app/preferences.h"
#include "app/workspace.h"

namespace loopscope {

/// One document with its views. The menus are in app/menus.h.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  explicit MainWindow(Preferences& preferences);
  ~MainWindow() override;

  /// Shows a window that deletes itself when it is closed. `path` may be empty.
  static void OpenNew(Preferences& preferences, const QString& path);

  Document& document() { return document_; }
  Workspace& workspace() { return *workspace_; }
  Preferences& preferences() { return preferences_; }

  void ChooseFileToOpen();
  void ChooseFileToSave();
  /// Runs at once, unless the program needs settings that it lacks.
  void Run();
  void EditSettingsAndRun();

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void BuildStatusBar();
  void ShowState();
  QString StartFolder() const;

  Preferences& preferences_;
  Document document_;
  Workspace* workspace_ = new Workspace(document_);
  QLabel* status_ = new QLabel;
  QProgressBar* progress_ = new QProgressBar;
};

}  // namespace loopscope
