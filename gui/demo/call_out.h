#pragma once

#include <QWidget>

namespace loopscope::gui {

/// A ring around a view, with a few words beside its title. It follows the view, lets the mouse
/// through, and is the view's child.
class CallOut : public QWidget {
  Q_OBJECT

 public:
  CallOut(QWidget& view, QString text);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  QString text_;
};

}  // namespace loopscope::gui
