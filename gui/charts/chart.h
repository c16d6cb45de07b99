#pragma once

#include <QWidget>
#include <optional>

namespace loopscope::gui {

/// A picture of items in a row, any of which can be chosen with the mouse or the arrow keys.
class Chart : public QWidget {
  Q_OBJECT

 Q_SIGNALS:
  void Chosen(int item);

 protected:
  Chart(const char* name, const QString& title);

  virtual std::optional<int> ItemAt(QPoint point) const = 0;
  /// Where an arrow key leads from the current item, which may be -1.
  virtual std::optional<int> ItemToward(int key) const = 0;
  virtual QString Describe(int item) const = 0;

  /// Or -1.
  int current() const { return current_; }
  void SetCurrent(int item);
  void Choose(int item);

  bool event(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  int current_ = -1;
};

}  // namespace loopscope::gui
