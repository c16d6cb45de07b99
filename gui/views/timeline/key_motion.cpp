#include "views/timeline/key_motion.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QPlainTextEdit>
#include <cmath>

namespace loopscope::gui {
namespace {

constexpr double kZoomPerSecond = 3.5;
constexpr double kPanPerSecond = 1.2;
// What a tap is worth.
constexpr double kTapSeconds = 0.06;
constexpr double kEaseSeconds = 0.05;

}  // namespace

KeyMotion::KeyMotion(QWidget& view) : QObject(&view), view_(view) {
  constexpr int kFrameMillis = 16;
  frames_.setTimerType(Qt::PreciseTimer);
  frames_.setInterval(kFrameMillis);
  connect(&frames_, &QTimer::timeout, this, &KeyMotion::Step);
  QCoreApplication::instance()->installEventFilter(this);
}

bool KeyMotion::Takes(QObject* watched, const QKeyEvent& event) const {
  const int key = event.key();
  if (key != Qt::Key_W && key != Qt::Key_A && key != Qt::Key_S && key != Qt::Key_D) return false;
  const auto* widget = qobject_cast<QWidget*>(watched);
  if (const auto* editor = qobject_cast<QPlainTextEdit*>(watched); editor && !editor->isReadOnly())
    return false;
  return widget != nullptr && widget->window() == view_.window() && view_.isVisible() &&
         view_.isEnabled() && event.modifiers() == Qt::NoModifier &&
         !widget->inherits("QLineEdit") && !widget->inherits("QAbstractSpinBox") &&
         !widget->inherits("QMenuBar");
}

void KeyMotion::Push(int key, double seconds) {
  if (key == Qt::Key_W || key == Qt::Key_S) {
    zoom_ += (key == Qt::Key_W ? -seconds : seconds) * kZoomPerSecond;
  } else {
    pan_ += (key == Qt::Key_A ? -seconds : seconds) * kPanPerSecond;
  }
}

void KeyMotion::Step() {
  constexpr double kLongestFrameSeconds = 0.1;
  const double seconds =
      std::min(static_cast<double>(clock_.restart()) / 1000, kLongestFrameSeconds);
  for (const int key : held_) Push(key, seconds);
  const bool is_last = held_.empty() && std::abs(zoom_) + std::abs(pan_) < 0.002;
  const double share = is_last ? 1 : 1 - std::exp(-seconds / kEaseSeconds);
  Q_EMIT Stepped(std::exp(zoom_ * share), pan_ * share);
  zoom_ *= 1 - share;
  pan_ *= 1 - share;
  if (is_last) frames_.stop();
}

bool KeyMotion::eventFilter(QObject* watched, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::WindowDeactivate) held_.clear();  // The release will go elsewhere.
  if (type != QEvent::ShortcutOverride && type != QEvent::KeyPress && type != QEvent::KeyRelease)
    return false;
  const auto& key = *static_cast<QKeyEvent*>(event);
  if (type == QEvent::KeyRelease && !key.isAutoRepeat()) held_.erase(key.key());
  if (!Takes(watched, key)) return false;
  event->accept();
  if (type == QEvent::KeyPress && held_.insert(key.key()).second) {
    Push(key.key(), kTapSeconds);
    if (!frames_.isActive()) {
      clock_.start();
      frames_.start();
    }
  }
  return true;
}

}  // namespace loopscope::gui

#include "moc_key_motion.cpp"
