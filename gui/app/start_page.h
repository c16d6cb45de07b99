#pragma once

#include <QAction>
#include <QScrollArea>
#include <QVBoxLayout>

namespace loopscope::gui {

class MainWindow;

/// What a window shows while nothing is open: recent files, the examples and the tours.
class StartPage : public QScrollArea {
  Q_OBJECT

 public:
  /// It offers what the window's menus do, so they must have been made.
  explicit StartPage(MainWindow& window);

 private:
  QVBoxLayout* AddColumn(const QString& title);
  void AddEntry(QVBoxLayout* column, const QString& title, const QString& description,
                const std::function<void()>& choose);
  void AddEntries(QVBoxLayout* column, const QList<QAction*>& actions);

  QHBoxLayout* columns_ = new QHBoxLayout;
};

}  // namespace loopscope::gui
