#pragma once

#include <QElapsedTimer>
#include <QKeyEvent>
#include <QTimer>
#include <QWidget>
#include <set>

namespace loopscope::gui {

/// Makes W, A, S and D move smoothly for as long as they are held, wherever the focus is in the
/// window, unless it takes text. A shortcut would move in jerks, at the keyboard's repeat rate.
class KeyMotion : public QObject {
  Q_OBJECT

 public:
  /// The view owns this.
  explicit KeyMotion(QWidget& view);

 Q_SIGNALS:
  /// A factor for the visible time, and a fraction of it to move by.
  void Stepped(double zoom, double pan);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  bool Takes(QObject* watched, const QKeyEvent& event) const;
  void Push(int key, double seconds);
  void Step();

  QWidget& view_;
  std::set<int> held_;
  // What is still to be done. Each frame does a share of it, which eases the start and the end.
  double zoom_ = 0;  // As a logarithm.
  double pan_ = 0;
  QTimer frames_;
  QElapsedTimer clock_;
};

}  // namespace loopscope::gui
