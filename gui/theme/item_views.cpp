#include "theme/item_views.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QShortcut>
#include <algorithm>

#include "formats/csv/csv.h"
#include "support/markdown.h"
#include "theme/theme.h"

namespace loopscope::gui::theme {
namespace {

struct Line {
  int depth = 0;
  std::vector<std::string> cells;
};

// Those that can be seen, from left to right.
std::vector<int> ShownColumns(const QTreeView& view) {
  std::vector<int> columns;
  for (int place = 0; place < view.header()->count(); ++place) {
    if (const int column = view.header()->logicalIndex(place); !view.isColumnHidden(column))
      columns.push_back(column);
  }
  return columns;
}

Line LineOf(const QTreeView& view, int depth, const std::function<QVariant(int)>& cell) {
  Line line{depth};
  for (const int column : ShownColumns(view))
    line.cells.push_back(cell(column).toString().simplified().toStdString());
  return line;
}

Line HeaderLine(const QTreeView& view) {
  return LineOf(view, 0,
                [&](int column) { return view.model()->headerData(column, Qt::Horizontal); });
}

void AppendRows(const QTreeView& view, const QModelIndex& parent, bool whole, bool in_full,
                int depth, std::vector<Line>& lines) {
  const QAbstractItemModel& model = *view.model();
  for (int row = 0; row < model.rowCount(parent); ++row) {
    const QModelIndex first = model.index(row, 0, parent);
    if (whole || view.selectionModel()->isSelected(first))
      lines.push_back(LineOf(view, whole ? depth : 0, [&](int column) {
        const QModelIndex cell = first.siblingAtColumn(column);
        const QVariant full = in_full ? cell.data(kFullTextRole) : QVariant();
        return full.isValid() ? full : cell.data();
      }));
    AppendRows(view, first, whole, in_full, depth + 1, lines);
  }
}

QString TableMarkdown(const QTreeView& view) {
  std::vector<Line> lines{HeaderLine(view)};
  AppendRows(view, {}, view.selectionModel()->selectedRows().size() < 2, false, 0, lines);
  std::vector<std::vector<std::string>> rows;
  for (Line& line : lines) {
    if (line.cells.empty()) return {};
    line.cells[0].insert(0, QString(qsizetype{2} * line.depth, QChar::Nbsp).toStdString());
    rows.push_back(std::move(line.cells));
  }
  std::string alignment;
  for (const int column : ShownColumns(view))
    alignment +=
        (view.model()->index(0, column).data(Qt::TextAlignmentRole).toInt() & Qt::AlignRight) != 0
            ? 'r'
            : 'l';
  return QString::fromStdString(MarkdownTable(alignment, rows));
}

// As a click on a title does: of the column `step` places from the one that is sorted by.
void SortByNeighbour(QTreeView& view, int step) {
  const std::vector<int> columns = ShownColumns(view);
  if (!view.isSortingEnabled() || columns.empty()) return;
  const QHeaderView& header = *view.header();
  const auto sorted = std::ranges::find(columns, header.sortIndicatorSection());
  if (sorted == columns.end()) return view.sortByColumn(columns[0], Qt::DescendingOrder);
  const auto count = std::ssize(columns);
  const bool reverses = step == 0 && header.sortIndicatorOrder() == Qt::DescendingOrder;
  view.sortByColumn(columns[(sorted - columns.begin() + step + count) % count],
                    reverses ? Qt::AscendingOrder : Qt::DescendingOrder);
}

}  // namespace

QString TableText(const QTreeView& view, bool whole) {
  std::vector<Line> lines;
  if (whole && !view.isHeaderHidden()) lines.push_back(HeaderLine(view));
  AppendRows(view, {}, whole, true, 0, lines);
  QString text;
  for (const Line& line : lines) {
    // A cell stays one cell, and text, when it is pasted into a spreadsheet.
    QStringList cells;
    for (const std::string& cell : line.cells) cells << QString::fromStdString(GuardedCell(cell));
    text += QString(qsizetype{2} * line.depth, u' ') + cells.join(u'\t') + u'\n';
  }
  return text;
}

void AddTableActions(QTreeView& view) {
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
  view.addAction(QApplication::translate("Table", "Copy as &Markdown"), &view,
                 [&view] { QApplication::clipboard()->setText(TableMarkdown(view)); });
  view.setContextMenuPolicy(Qt::ActionsContextMenu);
  for (const auto& [key, step] :
       {std::pair(Qt::Key_Left, -1), std::pair(Qt::Key_Up, 0), std::pair(Qt::Key_Right, 1)})
    new QShortcut(
        Qt::ALT | key, &view, [&view, step = step] { SortByNeighbour(view, step); },
        Qt::WidgetShortcut);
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

}  // namespace loopscope::gui::theme
