#include "charts/sheet_view.h"

#include <QHeaderView>
#include <QScopedValueRollback>

#include "theme/theme.h"

namespace loopscope::gui {

class SheetView::Row : public QTreeWidgetItem {
 public:
  Row(const Sheet& sheet, size_t index) : index(index), cells_(sheet.rows[index].cells) {}

  QVariant data(int column, int role) const override {
    const SheetCell& cell = Cell(column);
    if (role == Qt::DisplayRole) return cell.text;
    if (role == Qt::ToolTipRole && !cell.text.isEmpty()) return theme::PlainTooltip(cell.text);
    if (role == theme::kHeatRole && cell.is_share) return cell.number.value_or(0);
    if (role == Qt::TextAlignmentRole) return treeWidget()->headerItem()->data(column, role);
    if (role == Qt::ForegroundRole && cell.tone != SheetCell::Tone::kPlain)
      return cell.tone == SheetCell::Tone::kWorse ? theme::ErrorText() : theme::GoodText();
    return QTreeWidgetItem::data(column, role);
  }

  bool operator<(const QTreeWidgetItem& other) const override {
    const SheetCell& a = Cell(treeWidget()->sortColumn());
    const SheetCell& b = static_cast<const Row&>(other).Cell(treeWidget()->sortColumn());
    return std::tie(a.number, a.text) < std::tie(b.number, b.text);
  }

  size_t index;

 private:
  const SheetCell& Cell(int column) const {
    static const SheetCell kEmpty;
    return column < std::ssize(cells_) ? cells_[column] : kEmpty;
  }

  const std::vector<SheetCell>& cells_;
};

SheetView::SheetView(Document& document, const char* name) {
  setObjectName(name);
  setAccessibleName(tr("Table"));  // Until a sheet gives its title.
  setTextElideMode(Qt::ElideMiddle);
  header()->setStretchLastSection(false);
  const auto choose = [this, &document] {
    const auto* row = static_cast<const Row*>(selectedItems().value(0));
    if (is_filling_ || row == nullptr) return;
    const size_t index = row->index;
    document.Follow(SelectionTarget(sheet_.rows[index].target));
    Q_EMIT RowChosen(index);
  };
  connect(this, &QTreeWidget::itemSelectionChanged, this, choose);
  connect(this, &QTreeWidget::itemClicked, this, choose);
  connect(this, &QTreeWidget::itemActivated, this, choose);
}

void SheetView::Show(Sheet sheet) {
  const QScopedValueRollback guard(is_filling_, true);
  clear();
  items_.clear();
  sheet_ = std::move(sheet);
  setSortingEnabled(false);
  setHeaderItem(new QTreeWidgetItem(sheet_.header));
  setHeaderHidden(sheet_.rows.empty());
  setAccessibleName(sheet_.title.isEmpty() ? sheet_.header.value(0) : sheet_.title);
  SetHint(sheet_.when_empty);
  for (int column = 0; const char side : sheet_.Alignment())
    headerItem()->setTextAlignment(
        column++, (side == 'r' ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
  // Before the rows, whose height is taken from the columns that show.
  for (int column = 0; column < sheet_.header.size(); ++column)
    setColumnHidden(column, !sheet_.Uses(column));
  std::vector<QTreeWidgetItem*> around{invisibleRootItem()};
  for (const SheetRow& row : sheet_.rows) {
    around.resize(row.depth + 1);
    around.back()->addChild(items_.emplace_back(new Row(sheet_, items_.size())));
    around.push_back(items_.back());
  }
  const bool is_tree = topLevelItemCount() < std::ssize(items_);
  setRootIsDecorated(is_tree);
  expandAll();
  header()->setSortIndicator(-1, Qt::DescendingOrder);
  setSortingEnabled(!is_tree);
  widths_.clear();
  for (int column = 0; column < sheet_.header.size(); ++column) {
    const int title = fontMetrics().horizontalAdvance(sheet_.header[column]) + 16;
    widths_.push_back(isColumnHidden(column) ? 0 : std::max(title, sizeHintForColumn(column)));
  }
  FitColumns();
}

// The widest columns, which hold names, give way until all fit. The first of a wide table keeps
// more.
void SheetView::FitColumns() {
  const int least = 12 * fontMetrics().horizontalAdvance(u'0');
  const int room = viewport()->width();
  const auto width_of = [&](int column, int most) {
    return std::min(widths_[column], column == 0 ? std::max(most, room * 3 / 10) : most);
  };
  const auto total = [&](int most) {
    int sum = 0;
    for (int column = 0; column < std::ssize(widths_); ++column) sum += width_of(column, most);
    return sum;
  };
  int most = room;
  while (most > least && total(most) > room) --most;
  const std::string alignment = sheet_.Alignment();
  int spare = std::max(0, room - total(most));
  for (int column = 0; column < std::ssize(widths_); ++column) {
    const bool takes_spare = alignment[column] == 'l' && widths_[column] > 0;
    setColumnWidth(column, width_of(column, most) +
                               (takes_spare ? std::min(least, std::exchange(spare, 0)) : 0));
  }
}

void SheetView::resizeEvent(QResizeEvent* event) {
  Hinted::resizeEvent(event);
  if (event->size().width() != event->oldSize().width()) FitColumns();
}

void SheetView::FitHeight(int most_rows, int least_rows) {
  const int rows =
      std::clamp(static_cast<int>(items_.size()), least_rows, std::max(least_rows, most_rows));
  setFixedHeight(header()->sizeHint().height() + rows * (fontMetrics().height() + 4) + 4);
}

void SheetView::MarkRow(size_t row) {
  const QScopedValueRollback guard(is_filling_, true);
  setCurrentItem(items_.at(row));
}

}  // namespace loopscope::gui

#include "moc_sheet_view.cpp"
