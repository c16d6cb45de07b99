#include "views/schedule/search_plot.h"

#include <QPainter>
#include <cmath>

#include "charts/plot_labels.h"
#include "document/qt_text.h"
#include "theme/theme.h"

namespace loopscope::gui {

SearchPlot::SearchPlot() : Chart("searchPlot", tr("The best time so far")) {}

// The original is often a hundred times slower, and would press all the candidates onto one line.
void SearchPlot::SetTuning(Tuning tuning, double budget_seconds) {
  constexpr double kLeastRange = 1.5;
  tuning_ = std::move(tuning);
  length_ns_ = 1e9 * budget_seconds;
  fastest_ns_ = slowest_ns_ = static_cast<double>(std::max<int64_t>(tuning_.after_ns, 1));
  for (const Tuning::Trial& trial : tuning_.trials) {
    length_ns_ = std::max(length_ns_, static_cast<double>(trial.elapsed_ns));
    fastest_ns_ = std::min(fastest_ns_, static_cast<double>(trial.best_ns));
    slowest_ns_ = std::max(slowest_ns_, static_cast<double>(trial.ns));
  }
  slowest_ns_ = std::max(slowest_ns_, kLeastRange * fastest_ns_);
  update();
}

QRectF SearchPlot::Frame() const {
  const int line = fontMetrics().height();
  return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance(QStringLiteral("0.00 ms  ")), line,
                                 -8, -1.8 * line);
}

QPointF SearchPlot::PointOf(int64_t elapsed_ns, int64_t ns) const {
  const double up =
      std::log(static_cast<double>(ns) / fastest_ns_) / std::log(slowest_ns_ / fastest_ns_);
  return {Frame().left() + Frame().width() * static_cast<double>(elapsed_ns) / length_ns_,
          Frame().bottom() - Frame().height() * std::clamp(up, 0.0, 1.0)};
}

std::optional<int> SearchPlot::ItemAt(QPoint point) const {
  constexpr double kReach = 8;
  for (int item = 0; item < std::ssize(tuning_.trials); ++item) {
    const Tuning::Trial& trial = tuning_.trials[item];
    if ((PointOf(trial.elapsed_ns, trial.ns) - point).manhattanLength() < kReach) return item;
  }
  return std::nullopt;
}

std::optional<int> SearchPlot::ItemToward(int key) const {
  const int item = current() + (key == Qt::Key_Left || key == Qt::Key_Up ? -1 : 1);
  return item >= 0 && item < std::ssize(tuning_.trials) ? std::optional(item) : std::nullopt;
}

QString SearchPlot::Describe(int item) const {
  if (item >= std::ssize(tuning_.trials)) return {};
  const Tuning::Trial& trial = tuning_.trials[item];
  return tr("Candidate %1 took %2. The best was then %3.")
      .arg(item + 1)
      .arg(DurationText(trial.ns), DurationText(trial.best_ns));
}

void SearchPlot::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().base());
  painter.setRenderHint(QPainter::Antialiasing);
  const QRectF frame = Frame();
  const double line = fontMetrics().height();
  painter.setPen(theme::MutedText());
  for (const auto& [ns, y] : {std::pair(fastest_ns_, frame.bottom()), {slowest_ns_, frame.top()}})
    painter.drawText(QRectF(0, y - line / 2, frame.left() - 6, line), Qt::AlignRight,
                     DurationText(ns));
  const QRectF axis = frame.adjusted(0, 0, 0, 0.6 * line);
  LabelAxis(painter, axis, tr("time spent searching"), {}, DurationText(length_ns_));
  painter.drawLine(axis.bottomLeft(), axis.bottomRight());
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::MutedText());
  QPolygonF best;
  for (const Tuning::Trial& trial : tuning_.trials) {
    painter.drawEllipse(PointOf(trial.elapsed_ns, trial.ns), 2.0, 2.0);
    const QPointF next = PointOf(trial.elapsed_ns, trial.best_ns);
    if (!best.empty()) best << QPointF(next.x(), best.back().y());
    best << next;
  }
  painter.setPen(QPen(theme::GoodText(), 2));
  painter.drawPolyline(best);
}

}  // namespace loopscope::gui

#include "moc_search_plot.cpp"
