#include "views/efficiency/operator_roofline.h"

#include <QPainter>
#include <cmath>
#include <map>
#include <ranges>
#include <set>

#include "charts/plot_labels.h"
#include "document/qt_text.h"
#include "report/value.h"
#include "theme/cells.h"
#include "theme/theme.h"

namespace loopscope::gui {
namespace {

QString FlopRateText(double rate) { return ToQt(FormatQuantity(rate, "FLOP/s")); }

}  // namespace

OperatorRoofline::OperatorRoofline() : Chart("operatorRoofline", tr("Roofline")) {
  setMinimumSize(160, 90);
}

void OperatorRoofline::Show(const Efficiency& efficiency, size_t rows) {
  points_.clear();
  std::map<double, QString> roofs;
  // One roof would be wrong for all but one of several models.
  const bool has_roofs = efficiency.peaks.size() == 1;
  for (size_t index = 0; index < std::min(rows, efficiency.operators.size()); ++index) {
    const OperatorRow& row = efficiency.operators[index];
    const double rate = row.PerSecond(row.cost.flops).value_or(0);
    const double bytes = row.cost.bytes.value_or(0);
    if (rate <= 0 || bytes <= 0) continue;
    const double intensity = row.cost.flops.value_or(0) / bytes;
    points_.push_back({static_cast<int>(index),
                       {std::log10(intensity), std::log10(rate)},
                       static_cast<double>(row.ns) / static_cast<double>(efficiency.total_ns),
                       row.name,
                       tr("%1\n%2 at %3 FLOPs a byte, for %4")
                           .arg(ToQt(row.name + ' ' + row.dims), FlopRateText(rate),
                                QString::number(intensity, 'g', 3), DurationText(row.ns))});
    if (has_roofs && row.place.peak_flops && IsMatrixWork(row.work_class))
      roofs[*row.place.peak_flops] = ToQt(PrecisionName(row.cost.precision));
  }
  flops_roofs_.assign(roofs.begin(), roofs.end());
  memory_roof_ = has_roofs ? efficiency.peaks[0].bytes : std::nullopt;
  std::vector<QPointF> shown;
  shown.reserve(points_.size());
  for (const Point& point : points_) shown.push_back(point.at);
  for (const auto& [flops, name] : flops_roofs_)
    shown.emplace_back(memory_roof_ ? std::log10(flops / *memory_roof_) : shown[0].x(),
                       std::log10(flops));
  range_ = QPolygonF(QList<QPointF>(shown.begin(), shown.end()))
               .boundingRect()
               .adjusted(-0.4, -0.4, 0.6, 0.6);
  SetCurrent(-1);
}

QRectF OperatorRoofline::PlotArea() const {
  const int line = fontMetrics().height();
  return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance(FlopRateText(1e14)) + 10, 4, -8,
                                 -2 * line - 4);
}

QPointF OperatorRoofline::ToPixels(QPointF at) const {
  const QRectF area = PlotArea();
  return {area.left() + area.width() * (at.x() - range_.left()) / range_.width(),
          area.bottom() - area.height() * (at.y() - range_.top()) / range_.height()};
}

QPoint OperatorRoofline::PositionOf(int item) const {
  const auto point = std::ranges::find(points_, item, &Point::item);
  return point != points_.end() ? ToPixels(point->at).toPoint() : QPoint();
}

std::optional<int> OperatorRoofline::ItemAt(QPoint point) const {
  constexpr int kReach = 14;
  const auto distance = [&](const Point& one) {
    return (ToPixels(one.at) - point).manhattanLength();
  };
  const auto nearest = std::ranges::min_element(points_, {}, distance);
  if (nearest == points_.end() || distance(*nearest) > kReach) return std::nullopt;
  return nearest->item;
}

std::optional<int> OperatorRoofline::ItemToward(int key) const {
  const auto now = std::ranges::find(points_, current(), &Point::item);
  const ptrdiff_t step = key == Qt::Key_Left || key == Qt::Key_Up ? -1 : 1;
  const ptrdiff_t next = now != points_.end() ? now - points_.begin() + step : 0;
  if (next < 0 || next >= std::ssize(points_)) return std::nullopt;
  return points_[next].item;
}

QString OperatorRoofline::Describe(int item) const {
  const auto point = std::ranges::find(points_, item, &Point::item);
  return point != points_.end() ? point->description : QString();
}

void OperatorRoofline::PaintAxes(QPainter& painter) const {
  const QRectF area = PlotArea();
  const int line = fontMetrics().height();
  const QColor grid =
      theme::Blend(palette().color(QPalette::Base), palette().color(QPalette::Text), 0.1);
  const auto stride = [](double decades, double pixels, double least) {
    return std::max(1, static_cast<int>(std::ceil(decades * least / std::max(pixels, 1.0))));
  };
  for (auto power = static_cast<int>(std::ceil(range_.left())); power <= range_.right();
       power += stride(range_.width(), area.width(), 3 * line)) {
    const double x = ToPixels({static_cast<double>(power), 0}).x();
    painter.setPen(grid);
    painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    painter.setPen(theme::MutedText());
    painter.drawText(QRectF(x - 40, area.bottom() + 2, 80, line), Qt::AlignHCenter,
                     QString::number(std::pow(10, power)));
  }
  for (auto power = static_cast<int>(std::ceil(range_.top())); power <= range_.bottom();
       power += stride(range_.height(), area.height(), 1.2 * line)) {
    const double y = ToPixels({0, static_cast<double>(power)}).y();
    painter.setPen(grid);
    painter.drawLine(QLineF(area.left(), y, area.right(), y));
    painter.setPen(theme::MutedText());
    painter.drawText(QRectF(0, y - line / 2.0, area.left() - 4, line), Qt::AlignRight,
                     FlopRateText(std::pow(10, power)));
  }
  painter.drawText(QRectF(area.left(), area.bottom() + line + 2, area.width(), line),
                   Qt::AlignHCenter, tr("FLOPs for each byte"));
}

void OperatorRoofline::PaintRoofs(QPainter& painter) const {
  painter.setPen(QPen(theme::MutedText(), 1.5));
  const double memory = std::log10(memory_roof_.value_or(1));
  if (memory_roof_) {
    const double top =
        flops_roofs_.empty() ? range_.bottom() : std::log10(flops_roofs_.back().first);
    painter.drawLine(ToPixels({range_.left(), range_.left() + memory}),
                     ToPixels({top - memory, top}));
  }
  for (const auto& [flops, name] : flops_roofs_) {
    const double level = std::log10(flops);
    const QPointF end = ToPixels({range_.right(), level});
    painter.drawLine(ToPixels({memory_roof_ ? level - memory : range_.left(), level}), end);
  }
}

double OperatorRoofline::RadiusOf(const Point& point) {
  return 3 + 9 * std::sqrt(point.share_of_time);
}

// The roofs are named, and the first point of each operator that has room.
void OperatorRoofline::PaintNames(QPainter& painter) const {
  constexpr size_t kMaxNames = 8;
  PlotLabels labels(painter, PlotArea());
  painter.setPen(theme::MutedText());
  for (const auto& [flops, name] : flops_roofs_ | std::views::reverse)
    labels.Draw(name, ToPixels({range_.right(), std::log10(flops)}),
                {Qt::AlignLeft | Qt::AlignTop, Qt::AlignLeft | Qt::AlignBottom}, 1);
  for (const Point& point : points_) labels.AvoidPoint(ToPixels(point.at), RadiusOf(point));
  painter.setPen(palette().color(QPalette::Text));
  std::set<std::string> named;
  for (const Point& point : points_) {
    if (named.size() == kMaxNames || named.contains(point.name)) continue;
    const QString text =
        theme::FitName(fontMetrics(), ToQt(point.name), width() / 5, Qt::ElideMiddle);
    if (labels.DrawBeside(text, ToPixels(point.at), RadiusOf(point))) named.insert(point.name);
  }
}

void OperatorRoofline::paintEvent(QPaintEvent* /*event*/) {
  if (points_.empty()) return;
  QPainter painter(this);
  PaintAxes(painter);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setClipRect(PlotArea());
  PaintRoofs(painter);
  const auto paint = [&](const Point& point, bool is_current) {
    const double radius = RadiusOf(point);
    painter.setPen(is_current ? QPen(palette().text(), 2.5) : QPen(theme::MutedText(), 1));
    painter.setBrush(theme::NameColour(point.name));
    painter.drawEllipse(ToPixels(point.at), radius, radius);
  };
  for (const Point& point : points_ | std::views::reverse) paint(point, false);
  if (const auto chosen = std::ranges::find(points_, current(), &Point::item);
      chosen != points_.end())
    paint(*chosen, true);
  PaintNames(painter);
}

}  // namespace loopscope::gui

#include "moc_operator_roofline.cpp"
