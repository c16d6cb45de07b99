#include "views/memory/memory_chart.h"

#include <QPainter>

#include "analysis/memory/moments.h"
#include "charts/parts.h"
#include "charts/plot_labels.h"
#include "document/qt_text.h"
#include "report/results/memory_history.h"
#include "theme/theme.h"

namespace loopscope::gui {

MemoryChart::MemoryChart() : Chart("memoryChart", tr("Memory over time")) {
  setMinimumSize(120, 80);
}

void MemoryChart::Show(std::shared_ptr<const MemoryHistory> history, TimeSpan range, Moment peak) {
  history_ = std::move(history);
  span_ = range.Within({history_->TimeOf(0), history_->TimeOf(history_->last())});
  peak_ = peak;
  top_bytes_ = history_->BytesAt(peak);
  const size_t end = history_->allocated.CountUntil(span_.end);
  for (size_t moment = history_->allocated.IndexAt(span_.begin); moment < end; ++moment)
    top_bytes_ = std::max(top_bytes_, history_->reserved[moment]);
  SetCurrent(-1);
}

QRect MemoryChart::Area() const {
  const int line = fontMetrics().height() + 4;
  return rect().adjusted(8, line, -8, -line);
}

int64_t MemoryChart::TimeAt(int x) const {
  return span_.begin + std::llround(static_cast<double>(span_.length()) * (x - Area().left()) /
                                    std::max(1, Area().width()));
}

QPointF MemoryChart::PointOf(int64_t time, double bytes) const {
  const auto share = [](double part, int64_t whole) {
    return std::clamp(part / static_cast<double>(std::max<int64_t>(whole, 1)), 0.0, 1.0);
  };
  return {Area().left() +
              Area().width() * share(static_cast<double>(time - span_.begin), span_.length()),
          Area().bottom() - Area().height() * share(bytes, top_bytes_)};
}

// A column of pixels is as high as the highest of its moments, so that is the one that it gives.
std::optional<int> MemoryChart::ItemAt(QPoint point) const {
  if (!history_) return std::nullopt;
  return PeakOf(*history_, {TimeAt(point.x()), TimeAt(point.x() + 1)});
}

std::optional<int> MemoryChart::ItemToward(int key) const {
  const int next = current() + (key == Qt::Key_Left || key == Qt::Key_Up ? -1 : 1);
  return history_ && next >= 0 && next <= history_->last() ? std::optional(next) : std::nullopt;
}

QString MemoryChart::Describe(int moment) const {
  return ToQt(report::AllocatedText(*history_, moment));
}

QString MemoryChart::EdgeText(int64_t time) const {
  return history_->has_times ? DurationText(time - history_->origin)
                             : ToQt(report::MomentText(*history_, static_cast<Moment>(time)));
}

void MemoryChart::PaintBytes(QPainter& painter) const {
  const QRect area = Area();
  const Counter& counter = history_->allocated;
  for (int x = area.left(); x <= area.right(); ++x) {
    const size_t end = counter.CountUntil(TimeAt(x + 1));
    if (end == 0) continue;
    const auto fill = [&](double bytes, double strength) {
      const double top = PointOf(0, bytes).y();
      painter.fillRect(QRectF(x, top, 1, area.bottom() - top + 1),
                       theme::Blend(palette().color(QPalette::Base), PartColour(0), strength));
    };
    fill(static_cast<double>(history_->reserved[end - 1]), 0.15);
    fill(counter.Between(counter.IndexAt(TimeAt(x)), end).max, 0.55);
  }
  painter.setPen(theme::MutedText());
  LabelAxis(painter, rect().adjusted(8, 0, -8, -2 - fontMetrics().height()), EdgeText(span_.begin),
            history_->reserved[peak_] > 0 ? tr("The pale part is reserved") : QString(),
            EdgeText(span_.end));
}

void MemoryChart::PaintMoments(QPainter& painter) const {
  const auto draw_line = [&](Moment moment, const QPen& pen) {
    const int64_t time = history_->TimeOf(moment);
    painter.setPen(pen);
    painter.drawLine(QLineF(PointOf(time, 0), PointOf(time, HUGE_VAL) - QPointF(0, 2)));
  };
  for (const MemoryHistory::Failure& failure : history_->failures) {
    const int64_t time = history_->TimeOf(failure.moment);
    if (span_.Holds({time, time}))
      draw_line(failure.moment, QPen(theme::ErrorText(), 2, Qt::DashLine));
  }
  if (current() >= 0) draw_line(current(), palette().color(QPalette::Text));
  draw_line(peak_, palette().color(QPalette::Link));
  const QString peak = ToQt(FormatBytes(static_cast<double>(history_->BytesAt(peak_))));
  const double wide = fontMetrics().horizontalAdvance(peak);
  const double centre = PointOf(history_->TimeOf(peak_), 0).x();
  painter.drawText(QPointF(std::max(2.0, std::min(centre - wide / 2, width() - wide - 2)),
                           fontMetrics().ascent()),
                   peak);
}

void MemoryChart::paintEvent(QPaintEvent* /*event*/) {
  if (!history_) return;
  QPainter painter(this);
  PaintBytes(painter);
  PaintMoments(painter);
}

}  // namespace loopscope::gui

#include "moc_memory_chart.cpp"
