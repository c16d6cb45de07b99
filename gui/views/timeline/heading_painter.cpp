#include "views/timeline/heading_painter.h"

#include "theme/theme.h"

namespace loopscope::gui {
namespace {

void DrawFoldArrow(QPainter& painter, QPointF centre, bool is_folded) {
  const QPolygonF arrow = is_folded ? QList<QPointF>{{-2, -4}, {3, 0}, {-2, 4}}
                                    : QList<QPointF>{{-4, -2}, {4, -2}, {0, 3}};
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::MutedText());
  painter.drawPolygon(arrow.translated(centre));
}

void DrawPin(QPainter& painter, QPointF centre, const QColor& colour, bool is_pinned) {
  const QPolygonF head =
      QList<QPointF>{{-2.5, -5}, {2.5, -5}, {2, -1}, {4, 1.5}, {-4, 1.5}, {-2, -1}};
  painter.setPen(QPen(colour, 1.2));
  painter.setBrush(is_pinned ? QBrush(colour) : QBrush());
  painter.drawPolygon(head.translated(centre));
  painter.drawLine(centre + QPointF(0, 1.5), centre + QPointF(0, 6));
}

}  // namespace

void DrawHeading(QPainter& painter, const Scene& scene, const TrackRow& row) {
  constexpr int kIndent = 10;
  constexpr int kArrowWidth = 16;
  const TrackLayout::Band band = scene.layout.BandOf(row);
  const QColor base = scene.palette.color(QPalette::Base);
  const QRect whole(0, band.top, scene.area.right() + 1, band.height);
  const bool is_group = !row.node->track;
  if (is_group) {
    const bool is_file = !row.node->members.front().track;
    painter.fillRect(whole, theme::Blend(base, theme::MutedText(), is_file ? 0.24 : 0.11));
  }
  painter.fillRect(0, whole.bottom(), whole.width(), 1,
                   theme::Blend(base, theme::MutedText(), 0.2));
  if (row.node == scene.drop_target)
    painter.fillRect(0, band.top, scene.area.left(), band.height, scene.palette.highlight());

  // The title of a tall track stays in view as it scrolls.
  const int line = painter.fontMetrics().height() + 6;
  const int top = std::min(std::max(band.top, scene.ClipOf(row).top()), whole.bottom() + 1 - line);
  const bool has_pin = !is_group && scene.trace().tracks.size() > 1 &&
                       (row.is_pinned || row.node == scene.hovered_heading);
  QRect room(row.depth * kIndent + kArrowWidth, top, 0, line);
  room.setRight(is_group && !row.is_folded
                    ? whole.right()
                    : (has_pin ? scene.PinRect(row).left() : scene.area.left() - 4));
  QFont font = scene.font;
  font.setBold(is_group);
  painter.setFont(font);
  painter.setPen(scene.palette.color(QPalette::Text));
  painter.drawText(room, Qt::AlignVCenter,
                   painter.fontMetrics().elidedText(
                       row.is_pinned ? row.node->path : row.node->title,
                       row.is_pinned ? Qt::ElideLeft : Qt::ElideMiddle, room.width()));
  painter.setFont(scene.font);

  painter.setRenderHint(QPainter::Antialiasing);
  if (row.can_fold)
    DrawFoldArrow(painter, QPointF(room.left() - kArrowWidth / 2.0, top + line / 2.0),
                  row.is_folded);
  if (has_pin) {
    DrawPin(painter, QRectF(scene.PinRect(row)).center(),
            row.is_pinned ? scene.palette.color(QPalette::Link) : theme::MutedText(),
            row.is_pinned);
  }
  painter.setRenderHint(QPainter::Antialiasing, false);
}

}  // namespace loopscope::gui
