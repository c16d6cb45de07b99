#include "demo/call_out.h"

#include <QEvent>
#include <QPainter>

namespace loopscope::gui {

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
  constexpr int kTitleLetters = 12;
  constexpr int kFlags = Qt::TextWordWrap;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QColor accent = palette().color(QPalette::Link);
  painter.setPen(QPen(accent, kRing));
  painter.drawRoundedRect(QRectF(rect()).adjusted(1.5, 1.5, -1.5, -1.5), kRing, kRing);
  if (text_.isEmpty()) return;

  // Beside the view's title, where it hides least.
  const int widest = width() - 2 * kPadding - kTitleLetters * fontMetrics().averageCharWidth();
  QRect words = fontMetrics().boundingRect({0, 0, widest, height()}, kFlags, text_);
  words.moveTopRight({width() - kPadding - kRing, kRing});
  painter.setBrush(accent);
  painter.drawRoundedRect(words + QMargins(kPadding, 1, kPadding, 1), kRing, kRing);
  painter.setPen(palette().color(QPalette::Base));
  painter.drawText(words, kFlags | Qt::TextDontClip, text_);
}

}  // namespace loopscope::gui

#include "moc_call_out.cpp"
