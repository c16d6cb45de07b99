#pragma once

#include <QPainter>
#include <initializer_list>
#include <vector>

namespace loopscope::gui {

/// Draws the labels of a plot so that none covers another, or a point. A label that finds no room
/// is left out, so the important ones go first.
class PlotLabels {
 public:
  PlotLabels(QPainter& painter, const QRectF& bounds) : painter_(painter), bounds_(bounds) {}

  void AvoidPoint(QPointF centre, double radius);
  /// It takes the first of `sides` that is free, such as `Qt::AlignLeft` for the left of `at`, or
  /// `Qt::AlignRight | Qt::AlignTop` for above it on the right. False if none is.
  bool Draw(const QString& text, QPointF at, std::initializer_list<Qt::Alignment> sides,
            double gap = 0);
  /// On any side of a point.
  bool DrawBeside(const QString& text, QPointF centre, double radius);

 private:
  QPainter& painter_;
  QRectF bounds_;
  std::vector<QRectF> taken_;
};

/// Labels the ends of a horizontal axis under `axis`, and its middle if there is room.
void LabelAxis(QPainter& painter, const QRectF& axis, const QString& first, const QString& middle,
               const QString& last);

}  // namespace loopscope::gui
