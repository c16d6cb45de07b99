#include "demo/call_out.h"

#include <QEvent>
#include <QPainter>

namespace loopscope {

CallOut::CallOut(QWidget& view, QString text) : QWidget(&view), text_(std::move(text)) {
  setAttribute(Qt::WA_TransparentForMouseEvents);
  setAccessibleName(text_);
  setGeometry(view.rect());
  view.installEventFilter(this);
  show();
}

bool CallOut::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Resize) setGeometry(parentWidget()->rect());
  return false;
}

void CallOut::paintEvent(QPaintEvent* /*event*/) {
  constexpr int kRing = 3;
  constexpr int kPadding = 8;
  constexpr int kWidestLetters = 56;
  constexpr int kFlags = Qt::TextWordWrap;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QColor accent = palette().color(QPalette::Link);
  painter.setPen(QPen(accent, kRing));
  painter.drawRoundedRect(QRectF(rect()).adjusted(1.5, 1.5, -1.5, -1.5), kRing, kRing);
  if (text_.isEmpty()) return;

  // Rows and tracks fill a view from its top left, so this corner hides least.
  const int widest =
      std::min(width() - 4 * kPadding, kWidestLetters * fontMetrics().averageCharWidth());
  QRect words = fontMetrics().boundingRect({0, 0, widest, height()}, kFlags, text_);
  words.moveBottomRight(rect().bottomRight() - QPoint(kPadding + kRing, kPadding + kRing));
  painter.setBrush(accent);
  painter.drawRoundedRect(words + QMargins(kPadding, kPadding, kPadding, kPadding), kRing, kRing);
  painter.setPen(palette().color(QPalette::Base));
  painter.drawText(words, kFlags | Qt::TextDontClip, text_);
}

}  // namespace loopscope

#include "moc_call_out.cpp"
