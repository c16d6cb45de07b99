#include "charts/histogram.h"

#include <QPainter>

#include "charts/parts.h"
#include "charts/plot_labels.h"
#include "document/qt_text.h"
#include "theme/theme.h"

namespace loopscope::gui {

Histogram::Histogram(const char* name) : Chart(name, tr("Histogram of durations")) {
  setMinimumHeight(60);
}

void Histogram::Show(std::vector<Series> series) {
  constexpr int kBins = 40;
  series_ = std::move(series);
  std::vector<int64_t> ends;
  for (const Series& one : series_) {
    if (!one.durations->empty())
      ends.insert(ends.end(), {one.durations->At(0).ns, one.durations->At(1).ns});
  }
  if (ends.empty()) series_.clear();
  edges_ = ends.empty() ? std::vector<double>()
                        : HistogramEdges(std::ranges::min(ends), std::ranges::max(ends), kBins);
  SetCurrent(-1);
}

void Histogram::Mark(int64_t ns) {
  const auto bin =
      static_cast<int>(std::ranges::upper_bound(edges_, static_cast<double>(ns)) - edges_.begin()) -
      1;
  SetCurrent(bin >= 0 && bin < bins() ? static_cast<int>(series_.size() - 1) * bins() + bin : -1);
}

std::span<const Durations::Call> Histogram::CallsOf(int bar) const {
  return series_[SeriesOf(bar)].durations->Between(edges_[bar % bins()], edges_[bar % bins() + 1]);
}

QRectF Histogram::AreaOf(size_t series) const {
  const int line = fontMetrics().height() + 2;
  const double each = static_cast<double>(height() - line) / static_cast<double>(series_.size());
  return {6, each * static_cast<double>(series) + line, width() - 12.0, std::max(3.0, each - line)};
}

// The nearest bar that has calls, since the tail's bars are small.
std::optional<int> Histogram::ItemAt(QPoint point) const {
  if (series_.empty()) return std::nullopt;
  size_t series = 0;
  while (series + 1 < series_.size() && point.y() > AreaOf(series).bottom()) ++series;
  const double at = (point.x() - AreaOf(series).left()) / AreaOf(series).width() * bins() - 0.5;
  std::optional<int> nearest;
  for (int bin = 0; bin < bins(); ++bin) {
    const int bar = static_cast<int>(series) * bins() + bin;
    if (!CallsOf(bar).empty() &&
        (!nearest || std::abs(bin - at) < std::abs(*nearest % bins() - at)))
      nearest = bar;
  }
  return nearest;
}

std::optional<int> Histogram::ItemToward(int key) const {
  const int step = key == Qt::Key_Left || key == Qt::Key_Up ? -1 : 1;
  const int bars = static_cast<int>(series_.size()) * bins();
  for (int bar = (current() < 0 && step < 0 ? bars : current()) + step; bar >= 0 && bar < bars;
       bar += step) {
    if (!CallsOf(bar).empty()) return bar;
  }
  return std::nullopt;
}

QString Histogram::Describe(int bar) const {
  return tr("%Ln call(s) from %1 to %2", nullptr, static_cast<int>(CallsOf(bar).size()))
      .arg(DurationText(edges_[bar % bins()]), DurationText(edges_[bar % bins() + 1]));
}

void Histogram::DrawSeries(QPainter& painter, size_t series) const {
  constexpr double kLowestBar = 3;
  const QRectF area = AreaOf(series);
  const Durations& durations = *series_[series].durations;
  const auto titled = [&title = series_[series].title](const QString& text) {
    return title.isEmpty() ? text : tr("%1: %2").arg(title, text);
  };
  const QString calls = tr("%Ln call(s)", nullptr, static_cast<int>(durations.size()));
  QString text = titled(calls);
  if (!durations.empty()) {
    const QString spread =
        QStringLiteral("p50 %1, p99 %2")
            .arg(DurationText(durations.At(0.5).ns), DurationText(durations.At(0.99).ns));
    text = titled(tr("%1, %2").arg(calls, spread));
    if (fontMetrics().horizontalAdvance(text) > area.width()) text = titled(spread);
  }
  painter.setPen(palette().color(QPalette::Text));
  if (fontMetrics().horizontalAdvance(text) > area.width()) text = titled(calls);
  painter.drawText(QPointF(area.left(), area.top() - fontMetrics().descent() - 1), text);
  painter.fillRect(QRectF(area.left(), area.bottom(), area.width(), 1), PartColour(3));
  const int first = static_cast<int>(series) * bins();
  size_t most = 1;
  for (int bin = 0; bin < bins(); ++bin) most = std::max(most, CallsOf(first + bin).size());
  for (int bin = 0; bin < bins(); ++bin) {
    const size_t count = CallsOf(first + bin).size();
    if (count == 0) continue;
    // By the square root, so that the tail shows.
    const double height =
        std::max(kLowestBar, (area.height() - 2) *
                                 std::sqrt(static_cast<double>(count) / static_cast<double>(most)));
    painter.fillRect(QRectF(area.left() + area.width() * bin / bins(), area.bottom() - height,
                            area.width() / bins() - 1, height),
                     first + bin == current() ? theme::MatchColour()
                                              : SideColour(series + 1 == series_.size() ? 1 : 0));
  }
}

void Histogram::paintEvent(QPaintEvent* /*event*/) {
  if (series_.empty()) return;
  QPainter painter(this);
  for (size_t series = 0; series < series_.size(); ++series) DrawSeries(painter, series);
  painter.setPen(theme::MutedText());
  LabelAxis(painter, rect().adjusted(6, 0, -6, -fontMetrics().height()),
            DurationText(edges_.front()),
            bins() % 2 == 0 ? DurationText(edges_[bins() / 2]) : QString(),
            DurationText(edges_.back() - 1));
}

}  // namespace loopscope::gui

#include "moc_histogram.cpp"
