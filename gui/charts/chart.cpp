#include "charts/chart.h"

#include <QKeyEvent>
#include <QToolTip>

#include "theme/theme.h"

namespace loopscope::gui {

Chart::Chart(const char* name, const QString& title) {
  setObjectName(name);
  setAccessibleName(title);
  setFocusPolicy(Qt::StrongFocus);
  setCursor(Qt::PointingHandCursor);
}

void Chart::SetCurrent(int item) {
  current_ = item;
  setAccessibleDescription(item >= 0 ? Describe(item) : QString());
  update();
}

void Chart::Choose(int item) {
  SetCurrent(item);
  Q_EMIT Chosen(item);
}

bool Chart::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const std::optional<int> item = ItemAt(help->pos());
  QToolTip::showText(help->globalPos(), item ? theme::PlainTooltip(Describe(*item)) : QString(),
                     this);
  return true;
}

void Chart::mousePressEvent(QMouseEvent* event) {
  if (const std::optional<int> item = ItemAt(event->pos())) Choose(*item);
}

void Chart::keyPressEvent(QKeyEvent* event) {
  const bool is_arrow = event->key() >= Qt::Key_Left && event->key() <= Qt::Key_Down;
  const std::optional<int> item = is_arrow ? ItemToward(event->key()) : std::nullopt;
  if (!item) return QWidget::keyPressEvent(event);
  theme::ShowBelow(*this, Describe(*item));
  Choose(*item);
}

}  // namespace loopscope::gui

#include "moc_chart.cpp"
