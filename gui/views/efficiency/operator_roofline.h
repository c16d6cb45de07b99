#pragma once

#include <vector>

#include "analysis/efficiency/efficiency.h"
#include "charts/chart.h"

namespace loopscope::gui {

/// Operators as points, by their FLOPs for each byte and their FLOP rate, under the device's roofs.
/// An item is an index into the efficiency's operators.
class OperatorRoofline : public Chart {
  Q_OBJECT

 public:
  OperatorRoofline();

  /// Of the first `rows` operators, those that have both figures.
  void Show(const Efficiency& efficiency, size_t rows);
  bool has_points() const { return !points_.empty(); }
  void Mark(int item) { SetCurrent(item); }
  QPoint PositionOf(int item) const;

 protected:
  std::optional<int> ItemAt(QPoint point) const override;
  std::optional<int> ItemToward(int key) const override;
  QString Describe(int item) const override;
  void paintEvent(QPaintEvent* event) override;

 private:
  struct Point {
    int item = 0;
    QPointF at;  // The decimal logarithms of its intensity and its rate.
    double share_of_time = 0;
    std::string name;
    QString description;
  };

  QRectF PlotArea() const;
  QPointF ToPixels(QPointF at) const;
  void PaintAxes(QPainter& painter) const;
  void PaintRoofs(QPainter& painter) const;
  void PaintNames(QPainter& painter) const;
  static double RadiusOf(const Point& point);

  std::vector<Point> points_;
  std::vector<std::pair<double, QString>> flops_roofs_;
  std::optional<double> memory_roof_;
  QRectF range_;  // In those logarithms.
};

}  // namespace loopscope::gui
