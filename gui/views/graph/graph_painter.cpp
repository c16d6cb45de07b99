#include "views/graph/graph_painter.h"

#include <QWidget>

#include "document/qt_text.h"
#include "theme/theme.h"

namespace loopscope::gui {
namespace {

constexpr double kBoxPadding = 7;

}  // namespace

QString GraphPainter::Title(size_t box) const {
  return metrics_.elidedText(ToQt(graph_[box].label), Qt::ElideMiddle,
                             32 * metrics_.averageCharWidth());
}

QString GraphPainter::Figures(size_t box) const {
  const ScopeGraph::Box& one = graph_[box];
  if (one.ns > 0) return tr("%1, %2").arg(DurationText(one.ns), ShareText(times_.Share(one.ns)));
  return one.children.empty() ? QString() : tr("%Ln node(s)", nullptr, one.nodes);
}

QString GraphPainter::Tooltip(size_t box) const {
  const ScopeGraph::Box& one = graph_[box];
  QStringList lines{ToQt(one.label)};
  if (one.ns > 0) lines << tr("%1 of a step").arg(Figures(box));
  if (one.ns == 0 && graph_[ScopeGraph::kRoot].ns > 0)
    lines << tr("No time of its own: it is fused, or does no work");
  if (!one.children.empty())
    lines << tr("%Ln node(s)", nullptr, one.nodes)
          << tr("A double click or Enter opens and folds it");
  return theme::PlainTooltip(lines.join(u'\n'));
}

QSizeF GraphPainter::SizeOf(size_t box) const {
  return {
      std::max(metrics_.horizontalAdvance(Title(box)), metrics_.horizontalAdvance(Figures(box))) +
          2 * kBoxPadding,
      2 * metrics_.height() + kBoxPadding};
}

QSizeF GraphPainter::SizeOfLabel(const std::string& label) const {
  return QFontMetricsF(label_font_).size(0, ToQt(label));
}

void GraphPainter::PaintBox(QPainter& painter, size_t box, const QRectF& area, bool is_open,
                            bool is_selected) const {
  constexpr double kRadius = 4;
  const ScopeGraph::Box& one = graph_[box];
  const QColor text = palette_.text().color();
  const QColor base = palette_.base().color();
  QColor fill = one.ns > 0 && !is_open ? theme::HeatColour(times_.Share(one.ns))
                                       : theme::Blend(base, text, 0.06);
  if (is_open) fill = QColor(text.red(), text.green(), text.blue(), 10);
  painter.setBrush(fill);
  painter.setPen(theme::Blend(base, text, is_open ? 0.2 : 0.4));
  // A folded scope looks like a stack.
  if (!is_open && !one.children.empty())
    painter.drawRoundedRect(area.translated(3, 3), kRadius, kRadius);
  if (is_selected) painter.setPen(QPen(palette_.link(), 2.5));
  painter.drawRoundedRect(area, kRadius, kRadius);

  painter.setPen(text);
  const QString figures = Figures(box);
  if (!is_open) {
    painter.drawText(area, Qt::AlignCenter,
                     figures.isEmpty() ? Title(box) : Title(box) + u'\n' + figures);
    return;
  }
  const QRectF heading = area.adjusted(kBoxPadding, 2, -kBoxPadding, 0);
  painter.drawText(
      heading, Qt::AlignLeft | Qt::AlignTop,
      metrics_.elidedText(tr("%1: %2").arg(Title(box), figures), Qt::ElideRight, heading.width()));
}

void GraphPainter::Paint(QPainter& painter, const QRectF& exposed, const GraphLayout& layout,
                         size_t selected) const {
  const auto paint_boxes = [&](bool of_open) {
    for (const auto& [box, area] : layout.boxes) {
      const bool is_open =
          !graph_[box].children.empty() && layout.boxes.contains(graph_[box].children[0]);
      if (is_open == of_open && area.adjusted(-4, -4, 4, 4).intersects(exposed))
        PaintBox(painter, box, area, is_open, box == selected);
    }
  };
  paint_boxes(true);
  for (const auto& [edge, line, tip, label_centre, label] : layout.arrows) {
    const bool is_lit = edge.first == selected || edge.second == selected;
    const QColor colour = is_lit ? palette_.link().color() : theme::MutedText();
    painter.strokePath(line, QPen(colour, is_lit ? 1.8 : 1));
    const QPointF end = line.currentPosition();
    const QPointF across = QPointF(tip.y() - end.y(), end.x() - tip.x()) * 0.45;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, end + across, end - across}));
    QRectF area({}, QFontMetricsF(label_font_).size(0, label));
    area.moveCenter(label_centre);
    if (!area.intersects(exposed)) continue;
    painter.save();
    painter.setFont(label_font_);
    painter.setPen(colour);
    painter.drawText(area, Qt::AlignCenter | Qt::TextDontClip, label);
    painter.restore();
  }
  paint_boxes(false);
}

}  // namespace loopscope::gui
