#include "charts/plot_labels.h"

#include <algorithm>

namespace loopscope::gui {

void PlotLabels::AvoidPoint(QPointF centre, double radius) {
  taken_.emplace_back(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius);
}

bool PlotLabels::Draw(const QString& text, QPointF at, std::initializer_list<Qt::Alignment> sides,
                      double gap) {
  constexpr double kSpace = 4;  // Between neighbours in a line.
  const QFontMetrics metrics = painter_.fontMetrics();
  for (const Qt::Alignment side : sides) {
    QRectF box(0, 0, metrics.horizontalAdvance(text) + 1, metrics.height());
    box.moveCenter(at);
    if (side.testFlag(Qt::AlignLeft)) box.moveRight(at.x() - gap);
    if (side.testFlag(Qt::AlignRight)) box.moveLeft(at.x() + gap);
    if (side.testFlag(Qt::AlignTop)) box.moveBottom(at.y() - gap);
    if (side.testFlag(Qt::AlignBottom)) box.moveTop(at.y() + gap);
    if (!bounds_.contains(box) ||
        std::ranges::any_of(taken_, [&](const QRectF& other) { return box.intersects(other); }))
      continue;
    painter_.drawText(box, Qt::TextSingleLine, text);
    taken_.push_back(box.adjusted(-kSpace, 0, kSpace, 0));
    return true;
  }
  return false;
}

bool PlotLabels::DrawBeside(const QString& text, QPointF centre, double radius) {
  return Draw(text, centre, {Qt::AlignRight, Qt::AlignLeft, Qt::AlignBottom, Qt::AlignTop},
              radius + 3);
}

void LabelAxis(QPainter& painter, const QRectF& axis, const QString& first, const QString& middle,
               const QString& last) {
  const double top = axis.bottom();
  PlotLabels labels(painter, {axis.left() - 1, top - 1, axis.width() + 2, 100});
  labels.Draw(last, {axis.right(), top}, {Qt::AlignLeft | Qt::AlignBottom});
  labels.Draw(first, {axis.left(), top}, {Qt::AlignRight | Qt::AlignBottom});
  labels.Draw(middle, {axis.center().x(), top}, {Qt::AlignBottom});
}

}  // namespace loopscope::gui
