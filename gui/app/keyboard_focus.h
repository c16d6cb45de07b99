#pragma once

#include <QPointer>
#include <QWidget>

namespace loopscope::gui {

/// Moves a window's focus among its views for the keyboard, and draws a ring where it is until the
/// mouse moves it. Qt's own Tab would follow the order in which the views were made.
class KeyboardFocus : public QObject {
 public:
  explicit KeyboardFocus(QWidget& window);

  /// In reading order, a view at a time. False if nothing can take the focus.
  bool Step(bool is_forward);
  /// Gives the focus to a view that is in front: to its focus proxy, or else to its largest part.
  void Enter(QWidget& view);

 private:
  void Follow(QWidget* focused);
  void MoveTo(QWidget& widget, Qt::FocusReason reason);
  void Ring(QWidget* widget);

  QWidget& window_;
  QPointer<QWidget> ring_;
  /// It has the focus while a view has nothing else, such as an analysis that is being worked out.
  QPointer<QWidget> hint_;
  bool is_by_keyboard_ = false;
};

}  // namespace loopscope::gui
