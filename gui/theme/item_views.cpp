#include "theme/item_views.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <algorithm>

#include "formats/csv/csv.h"
#include "theme/theme.h"

namespace loopscope::theme {
namespace {

// A cell stays one cell, and text, when it is pasted into a spreadsheet.
QString TextLine(const QTreeView& view, const std::function<QVariant(int)>& cell) {
  QStringList cells;
  for (int column = 0; column < view.header()->count(); ++column)
    cells << QString::fromStdString(
        GuardedCell(cell(column).toString().simplified().toStdString()));
  return cells.join(u'\t') + u'\n';
}

void AppendRows(const QTreeView& view, const QModelIndex& parent, bool whole, int depth,
                QString& text) {
  const QAbstractItemModel& model = *view.model();
  for (int row = 0; row < model.rowCount(parent); ++row) {
    const QModelIndex first = model.index(row, 0, parent);
    if (whole || view.selectionModel()->isSelected(first)) {
      text += QString(whole ? 2 * depth : 0, u' ') +
              TextLine(view, [&](int column) { return first.siblingAtColumn(column).data(); });
    }
    AppendRows(view, first, whole, depth + 1, text);
  }
}

}  // namespace

QString TableText(const QTreeView& view, bool whole) {
  QString text;
  if (whole && !view.isHeaderHidden())
    text = TextLine(view,
                    [&](int column) { return view.model()->headerData(column, Qt::Horizontal); });
  AppendRows(view, {}, whole, 0, text);
  return text;
}

void AddCopyActions(QTreeView& view) {
  const auto add = [&view](const QString& text, const QKeySequence& keys, bool whole) {
    view.addAction(text, keys, &view,
                   [&view, whole] {
                     QApplication::clipboard()->setText(
                         TableText(view, whole || !view.selectionModel()->hasSelection()));
                   })
        ->setShortcutContext(Qt::WidgetShortcut);
  };
  add(QApplication::translate("Table", "&Copy"), QKeySequence::Copy, false);
  add(QApplication::translate("Table", "Copy &Table"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, true);
  view.setContextMenuPolicy(Qt::ActionsContextMenu);
}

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
  const QVariant font = index.data(Qt::FontRole);
  painter->setFont(font.isValid() ? font.value<QFont>() : option.font);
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
