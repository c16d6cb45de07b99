#include "views/memory/memory_chart.h"

#include <QPainter>

#include "charts/parts.h"
#include "document/qt_text.h"
#include "theme/theme.h"

namespace loopscope::gui {

MemoryChart::MemoryChart() : Chart("memoryChart", tr("Memory over time")) {}

void MemoryChart::Show(const MemoryUse& use, const Trace& trace) {
  use_ = &use;
  origin_ = trace.start_time;
  peak_time_ = trace.slices.start[use.peak];
  SetCurrent(-1);
}

QRect MemoryChart::Area() const {
  const int line = fontMetrics().height() + 4;
  return rect().adjusted(8, line, -8, -line);
}

int64_t MemoryChart::TimeAt(int x) const {
  return use_->span.begin + std::llround(static_cast<double>(use_->span.length()) *
                                         (x - Area().left()) / std::max(1, Area().width()));
}

QPointF MemoryChart::PointOf(int64_t time, double bytes) const {
  const auto share = [](double part, int64_t whole) {
    return std::clamp(part / static_cast<double>(std::max<int64_t>(whole, 1)), 0.0, 1.0);
  };
  return {Area().left() + Area().width() * share(static_cast<double>(time - use_->span.begin),
                                                 use_->span.length()),
          Area().bottom() - Area().height() * share(bytes, use_->peak_bytes)};
}

std::optional<int> MemoryChart::ItemAt(QPoint point) const {
  const size_t count = use_->allocated.CountUntil(TimeAt(point.x()));
  return count > 0 ? std::optional(static_cast<int>(count) - 1) : std::nullopt;
}

std::optional<int> MemoryChart::ItemToward(int key) const {
  const int next = current() + (key == Qt::Key_Left || key == Qt::Key_Up ? -1 : 1);
  return next >= 0 && next < std::ssize(use_->allocated.samples()) ? std::optional(next)
                                                                   : std::nullopt;
}

QString MemoryChart::Describe(int sample) const {
  return tr("%1 at %2")
      .arg(ToQt(FormatBytes(use_->allocated.samples()[sample].value)),
           DurationText(TimeOf(sample) - origin_));
}

void MemoryChart::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const QRect area = Area();
  const Counter& counter = use_->allocated;
  for (int x = area.left(); x <= area.right(); ++x) {
    const size_t last = counter.CountUntil(TimeAt(x + 1));
    if (last == 0) continue;
    const double top =
        PointOf(0,
                counter.Between(std::max<size_t>(counter.CountUntil(TimeAt(x)), 1) - 1, last).max)
            .y();
    painter.fillRect(QRectF(x, top, 1, area.bottom() - top + 1),
                     theme::Blend(palette().color(QPalette::Base), PartColour(0), 0.55));
  }
  painter.setPen(theme::MutedText());
  const QRect axis = rect().adjusted(8, 0, -8, -2);
  painter.drawText(axis, Qt::AlignLeft | Qt::AlignBottom, DurationText(use_->span.begin - origin_));
  painter.drawText(axis, Qt::AlignRight | Qt::AlignBottom, DurationText(use_->span.end - origin_));
  const auto draw_moment = [&](int64_t time, const QColor& colour) {
    painter.setPen(colour);
    painter.drawLine(QLineF(PointOf(time, 0), PointOf(time, HUGE_VAL) - QPointF(0, 2)));
  };
  if (current() >= 0) draw_moment(TimeOf(current()), palette().color(QPalette::Text));
  draw_moment(peak_time_, theme::ErrorText());
  const QString peak = ToQt(FormatBytes(static_cast<double>(use_->peak_bytes)));
  const double wide = fontMetrics().horizontalAdvance(peak);
  painter.drawText(
      QPointF(std::max(2.0, std::min(PointOf(peak_time_, 0).x() - wide / 2, width() - wide - 2)),
              fontMetrics().ascent()),
      peak);
}

}  // namespace loopscope::gui

#include "moc_memory_chart.cpp"
