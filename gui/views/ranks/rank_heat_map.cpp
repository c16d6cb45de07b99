#include "views/ranks/rank_heat_map.h"

#include <QPainter>
#include <cmath>
#include <map>

#include "analysis/statistics.h"
#include "document/qt_text.h"
#include "report/results/ranks.h"
#include "support/text.h"
#include "theme/theme.h"

namespace loopscope::gui {

RankHeatMap::RankHeatMap() : Chart("rankHeatMap", tr("Ranks by steps")) { setMinimumSize(160, 76); }

void RankHeatMap::Show(const RankReport& report) {
  std::map<std::string, int> column_of;
  steps_.clear();
  for (const std::string& name : report::StepNamesOf(report)) {
    column_of.emplace(name, static_cast<int>(steps_.size()));
    const size_t number = name.rfind('#');
    steps_ << ToQt(ElideMiddle(number == name.npos ? name : name.substr(number), 16, 8));
  }
  has_delays_ = report::HasOwnDelays(report);
  ranks_.clear();
  cells_.clear();
  std::vector<std::vector<int64_t>> of_column(steps_.size());
  for (const RankTimes& rank : report.ranks) {
    for (const RankStep& step : rank.each_step) {
      cells_.push_back({{column_of[step.name], static_cast<int>(ranks_.size())}, step});
      of_column[column_of[step.name]].push_back(step.span.length());
    }
    ranks_ << ToQt(rank.label);
  }
  std::vector<int64_t> usual;
  usual.reserve(of_column.size());
  for (std::vector<int64_t>& times : of_column) usual.push_back(Percentile(times, 0.5));
  for (Cell& cell : cells_)
    cell.excess_ns = has_delays_
                         ? cell.step.own_delay_ns.value_or(0)
                         : static_cast<double>(cell.step.span.length() - usual[cell.place.x()]);
  SetCurrent(-1);
}

QRectF RankHeatMap::GridArea() const {
  constexpr int kLinesInARow = 2;
  int widest = 0;
  for (const QString& rank : ranks_)
    widest = std::max(widest, fontMetrics().horizontalAdvance(rank));
  QRectF area = QRectF(rect()).adjusted(std::min(widest, width() / 3) + 12,
                                        2 * fontMetrics().height() + 6, -6, -4);
  area.setHeight(std::min(
      area.height(), static_cast<double>(kLinesInARow * fontMetrics().height() * ranks_.size())));
  return area;
}

QRectF RankHeatMap::RectOf(int item) const {
  const QRectF area = GridArea();
  const QSizeF size(area.width() / static_cast<double>(steps_.size()),
                    area.height() / static_cast<double>(ranks_.size()));
  const QPoint place = cells_.at(item).place;
  return {area.topLeft() + QPointF(place.x() * size.width(), place.y() * size.height()), size};
}

std::optional<int> RankHeatMap::ItemIn(QPoint place) const {
  const auto cell = std::ranges::find(cells_, place, &Cell::place);
  if (cell == cells_.end()) return std::nullopt;
  return static_cast<int>(cell - cells_.begin());
}

std::optional<int> RankHeatMap::ItemAt(QPoint point) const {
  const QRectF area = GridArea();
  if (!area.contains(point)) return std::nullopt;
  return ItemIn({static_cast<int>((point.x() - area.left()) / area.width() *
                                  static_cast<double>(steps_.size())),
                 static_cast<int>((point.y() - area.top()) / area.height() *
                                  static_cast<double>(ranks_.size()))});
}

std::optional<int> RankHeatMap::ItemToward(int key) const {
  if (cells_.empty()) return std::nullopt;
  if (current() < 0) return 0;
  const QPoint move(key == Qt::Key_Right ? 1 : (key == Qt::Key_Left ? -1 : 0),
                    key == Qt::Key_Down ? 1 : (key == Qt::Key_Up ? -1 : 0));
  return ItemIn(cells_[current()].place + move);
}

QString RankHeatMap::Describe(int item) const {
  const Cell& cell = cells_.at(item);
  return (has_delays_ ? tr("%1, %2: %3\nIt kept others waiting, less its own waits: %4")
                      : tr("%1, %2: %3\nAgainst the median rank: %4"))
      .arg(ranks_[cell.place.y()], ToQt(cell.step.name), DurationText(cell.step.span.length()),
           ToQt(report::Value::TimeChange(cell.excess_ns).text()));
}

// Where the columns are narrower than their headings, only some have one.
void RankHeatMap::PaintSteps(QPainter& painter, const QRectF& area) const {
  constexpr int kSpace = 8;
  const double column = area.width() / static_cast<double>(steps_.size());
  double free_from = area.left();
  for (int step = 0; step < steps_.size(); ++step) {
    const double left = area.left() + step * column;
    if (left < free_from) continue;
    const double needed = fontMetrics().horizontalAdvance(steps_[step]) + kSpace;
    const QRectF box(left, area.top() - fontMetrics().height(), std::max(column, needed),
                     fontMetrics().height());
    if (box.right() > area.right() + 1) continue;
    painter.drawText(box, needed <= column ? Qt::AlignCenter : Qt::AlignLeft, steps_[step]);
    free_from = left + needed;
  }
}

void RankHeatMap::paintEvent(QPaintEvent* /*event*/) {
  if (cells_.empty()) return;
  QPainter painter(this);
  const QRectF area = GridArea();
  const int line = fontMetrics().height();
  painter.setPen(theme::MutedText());
  const QString title = has_delays_ ? tr("Time it kept others waiting, less its own waits")
                                    : tr("The time of each step");
  painter.drawText(QRectF(6, 3, width() - 12, line),
                   fontMetrics().elidedText(title, Qt::ElideRight, width() - 12));
  const double row = area.height() / static_cast<double>(ranks_.size());
  for (int rank = 0; rank < ranks_.size();
       rank += static_cast<int>(std::ceil(line / std::max(row, 0.01)))) {
    painter.drawText(
        QRectF(6, area.top() + rank * row, area.left() - 12, std::max<double>(row, line)),
        Qt::AlignVCenter,
        fontMetrics().elidedText(ranks_[rank], Qt::ElideMiddle,
                                 static_cast<int>(area.left()) - 10));
  }
  PaintSteps(painter, area);
  const QSizeF size(area.width() / static_cast<double>(steps_.size()), row);
  const double gap = std::min(size.width(), size.height()) >= 6 ? 1 : 0;
  const QColor cold =
      theme::Blend(palette().color(QPalette::Base), palette().color(QPalette::Text), 0.07);
  painter.setPen(palette().color(QPalette::Text));
  for (const Cell& cell : cells_) {
    constexpr double kLeastHeat = 0.01;
    const QRectF box(area.topLeft() + QPointF(cell.place.x() * size.width(), cell.place.y() * row),
                     size - QSizeF(gap, gap));
    const double heat =
        cell.excess_ns / std::max(1.0, static_cast<double>(cell.step.span.length()));
    painter.fillRect(box, heat >= kLeastHeat ? theme::HeatColour(heat) : cold);
    if (box.height() < line || box.width() < 3 * line) continue;
    const QString text = ToQt(report::CellOfStep(cell.step, has_delays_).text());
    if (fontMetrics().horizontalAdvance(text) < box.width())
      painter.drawText(box, Qt::AlignCenter, text);
  }
  if (current() >= 0) painter.drawRect(RectOf(current()).adjusted(0, 0, -1, -1));
}

}  // namespace loopscope::gui

#include "moc_rank_heat_map.cpp"
