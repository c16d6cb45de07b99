#include "theme/item_views.h"

#include <QApplication>
#include <algorithm>

#include "theme/theme.h"

namespace loopscope::theme {

QSize HeatDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
  return {QStyledItemDelegate::sizeHint(option, index).width() + 8,
          option.fontMetrics.height() + 4};
}

void HeatDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
  const QVariant heat = index.data(kHeatRole);
  if (!heat.isValid()) return QStyledItemDelegate::paint(painter, option, index);
  if (option.state.testFlag(QStyle::State_Selected))
    painter->fillRect(option.rect, option.palette.highlight());
  QRect bar = option.rect.adjusted(4, 2, -2, -2);
  bar.setWidth(std::max(2, qRound(bar.width() * std::clamp(heat.toDouble(), 0.0, 1.0))));
  painter->fillRect(bar, HeatColour(heat.toDouble()));
  painter->setPen(option.palette.color(QPalette::Text));
  painter->drawText(option.rect.adjusted(0, 0, -5, 0), Qt::AlignRight | Qt::AlignVCenter,
                    index.data().toString());
}

void DrawHint(QPainter& painter, const QRect& area, const QString& hint) {
  painter.setPen(MutedText());
  painter.setFont(QApplication::font());
  painter.drawText(area.adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap, hint);
}

QTreeWidgetItem* AddRow(QTreeWidgetItem* parent, const QStringList& cells) {
  auto* row = new QTreeWidgetItem(parent, cells);
  for (int column = 0; column < cells.size(); ++column) {
    if (!cells[column].isEmpty()) row->setToolTip(column, PlainTooltip(cells[column]));
  }
  return row;
}

}  // namespace loopscope::theme
