#include "charts/table_view.h"

#include <QHeaderView>
#include <QScopedValueRollback>

#include "charts/table_items.h"
#include "theme/theme.h"

namespace loopscope::gui {

class TableView::Row : public QTreeWidgetItem {
 public:
  Row(const report::Table& table, const std::vector<size_t>& columns, size_t index)
      : index(index), row_(table.rows[index]), columns_(columns) {
    for (const size_t column : columns) texts_ << ToQt(row_[column].text());
  }

  QVariant data(int column, int role) const override {
    using Tone = report::Value::Tone;
    const report::Value& cell = Cell(column);
    const QString text = texts_.value(column);
    if (role == Qt::DisplayRole) return text;
    if (role == theme::kFullTextRole && cell.unit() == report::Unit::kName) return FullText(cell);
    if (role == Qt::ToolTipRole && !text.isEmpty()) return theme::PlainTooltip(FullText(cell));
    if (role == theme::kShareRole && cell.unit() == report::Unit::kShare)
      return cell.number().value_or(0);
    if (role == Qt::TextAlignmentRole) return treeWidget()->headerItem()->data(column, role);
    if (role == Qt::ForegroundRole && cell.tone() != Tone::kPlain)
      return cell.tone() == Tone::kWorse ? theme::ErrorText() : theme::GoodText();
    return QTreeWidgetItem::data(column, role);
  }

  bool operator<(const QTreeWidgetItem& other) const override {
    const auto key = [column = treeWidget()->sortColumn()](const Row& row) {
      return std::pair(row.Cell(column).number(), row.texts_.value(column));
    };
    return key(*this) < key(static_cast<const Row&>(other));
  }

  size_t index;

 private:
  const report::Value& Cell(int column) const {
    return row_[column >= 0 && column < std::ssize(columns_) ? columns_[column] : SIZE_MAX];
  }

  const report::Row& row_;
  const std::vector<size_t>& columns_;
  QStringList texts_;
};

TableView::TableView(Document& document, const char* name) {
  setObjectName(name);
  setAccessibleName(tr("Table"));  // Until a table gives its title.
  header()->setStretchLastSection(false);
  OnResize([this] { FitColumns(); });
  const auto choose = [this, &document] {
    const auto* row = static_cast<const Row*>(selectedItems().value(0));
    if (is_filling_ || row == nullptr) return;
    const size_t index = row->index;
    const report::Row& chosen = table_.rows[index];
    document.selection().Follow(SelectionTarget(chosen.target), CellsOf(table_, chosen));
    Q_EMIT RowChosen(index);
  };
  connect(this, &QTreeWidget::itemSelectionChanged, this, choose);
  connect(this, &QTreeWidget::itemClicked, this, choose);
  connect(this, &QTreeWidget::itemActivated, this, choose);
}

void TableView::Show(report::Table table) {
  const QScopedValueRollback guard(is_filling_, true);
  clear();
  items_.clear();
  table_ = std::move(table);
  columns_.clear();
  QStringList titles;
  for (size_t column = 0; column < table_.columns.size(); ++column) {
    if (table_.columns[column].title.empty()) continue;
    columns_.push_back(column);
    titles << ToQt(table_.columns[column].title);
  }
  setSortingEnabled(false);
  setHeaderItem(new QTreeWidgetItem(titles));
  setHeaderHidden(!table_.has_shown_rows());
  if (const QString name = table_.title.empty() ? titles.value(0) : ToQt(table_.title);
      !name.isEmpty())
    setAccessibleName(name);
  SetHint(ToQt(table_.when_empty));
  // Before the rows, whose height is taken from the columns that show.
  const std::vector<size_t> shown = table_.ShownColumns();
  for (int column = 0; column < titles.size(); ++column) {
    const Qt::Alignment side = table_.IsNumeric(columns_[column]) ? Qt::AlignRight : Qt::AlignLeft;
    headerItem()->setTextAlignment(column, side | Qt::AlignVCenter);
    setColumnHidden(column, !std::ranges::binary_search(shown, columns_[column]));
  }
  std::vector<QTreeWidgetItem*> around{invisibleRootItem()};
  for (size_t index = 0; index < table_.rows.size(); ++index) {
    if (table_.rows[index].audience == report::Audience::kPrograms) continue;
    around.resize(table_.rows[index].depth + 1);
    around.back()->addChild(items_[index] = new Row(table_, columns_, index));
    around.push_back(items_[index]);
  }
  const bool is_tree = topLevelItemCount() < std::ssize(items_);
  setRootIsDecorated(is_tree);
  expandAll();
  header()->setSortIndicator(-1, Qt::DescendingOrder);
  setSortingEnabled(!is_tree);
  widths_.clear();
  for (int column = 0; column < titles.size(); ++column) {
    const int title = fontMetrics().horizontalAdvance(titles[column]) + 16;
    widths_.push_back(isColumnHidden(column) ? 0 : std::max(title, sizeHintForColumn(column)));
  }
  FitColumns();
}

// The widest columns of text give way until all fit, and numbers never do. The first of a wide
// table keeps more.
void TableView::FitColumns() {
  const int least = 16 * fontMetrics().horizontalAdvance(u'0');
  const int room = viewport()->width();
  const auto width_of = [&](int column, int most) {
    if ((headerItem()->textAlignment(column) & Qt::AlignRight) != 0) return widths_[column];
    return std::min(widths_[column], column == 0 ? std::max(most, room * 3 / 10) : most);
  };
  const auto total = [&](int most) {
    int sum = 0;
    for (int column = 0; column < std::ssize(widths_); ++column) sum += width_of(column, most);
    return sum;
  };
  int most = room;
  while (most > least && total(most) > room) --most;

  int spare = std::max(0, room - total(most));
  for (int column = 0; column < std::ssize(widths_); ++column) {
    const bool takes_spare =
        (headerItem()->textAlignment(column) & Qt::AlignLeft) != 0 && widths_[column] > 0;
    setColumnWidth(column, width_of(column, most) +
                               (takes_spare ? std::min(least, std::exchange(spare, 0)) : 0));
  }
}

void TableView::FitHeight(int most_rows, int least_rows) {
  const int rows =
      std::clamp(static_cast<int>(items_.size()), least_rows, std::max(least_rows, most_rows));
  setFixedHeight(header()->sizeHint().height() + rows * (fontMetrics().height() + 4) + 4);
}

void TableView::MarkRow(size_t row) {
  const QScopedValueRollback guard(is_filling_, true);
  setCurrentItem(items_.at(row));
}

}  // namespace loopscope::gui

#include "moc_table_view.cpp"
