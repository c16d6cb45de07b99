#include "views/timeline/heading_painter.h"

#include <QRegularExpression>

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

// "thread 4120 (pt_main_thread)" says most with the name alone, and "python3 (4120)" without its
// id.
QString FittingTitle(const QFontMetrics& metrics, const TrackRow& row, int width) {
  static const QRegularExpression kNumbered(
      QStringLiteral(R"(^thread \d+ \((.+)\)$|^(.+) \(\d+\)$)"));
  const auto fits = [&](const QString& text) { return metrics.horizontalAdvance(text) <= width; };
  if (row.is_pinned && fits(row.node->path)) return row.node->path;
  QString title = row.node->title;
  if (const QRegularExpressionMatch parts =
          fits(title) ? QRegularExpressionMatch() : kNumbered.match(title);
      parts.hasMatch())
    title = parts.captured(parts.lastCapturedIndex());
  // A pinned track has left its group, which its heading must then name.
  const QString groups = row.node->path.chopped(row.is_pinned ? row.node->title.size() : 0);
  return row.is_pinned ? metrics.elidedText(groups + title, Qt::ElideLeft, width)
                       : metrics.elidedText(title, Qt::ElideMiddle, width);
}

}  // namespace

void DrawHeading(QPainter& painter, const Scene& scene, const TrackRow& row) {
  constexpr int kIndent = 10;
  constexpr int kArrowWidth = 16;
  const TrackLayout::Band band = scene.layout.BandOf(row);
  const QColor base = scene.palette.color(QPalette::Base);
  const QRect whole(0, band.top, scene.area.right() + 1, band.height);
  const bool is_group = !row.node->track;
  const bool is_file = is_group && row.node->members.front().process.has_value();
  const bool is_major = is_file || row.node->process.has_value();
  if (is_major) {
    painter.fillRect(
        whole, theme::Blend(base, theme::MutedText(), is_file && !row.shows_load ? 0.24 : 0.11));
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
  room.setRight(is_group && !row.is_folded && !row.shows_load
                    ? whole.right()
                    : (has_pin ? scene.PinRect(row).left() : scene.area.left() - 4));
  QFont font = scene.font;
  font.setBold(is_major);
  painter.setFont(font);
  painter.setPen(is_group && !is_major ? theme::MutedText() : scene.palette.color(QPalette::Text));
  painter.drawText(room, Qt::AlignVCenter, FittingTitle(painter.fontMetrics(), row, room.width()));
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
