#include "views/nodes/node_table.h"

#include <QBoxLayout>
#include <QEvent>
#include <QHeaderView>
#include <QScopedValueRollback>

#include "charts/table_items.h"
#include "theme/theme.h"

namespace loopscope::gui {
namespace {

class NodeRow : public QTreeWidgetItem {
 public:
  NodeRow(const QStringList& cells, int sort_role, FrameId frame, SliceId slice)
      : QTreeWidgetItem(cells), frame(frame), slice(slice), sort_role_(sort_role) {
    for (int column = 0; column < cells.size(); ++column) {
      if (!cells[column].isEmpty()) setToolTip(column, theme::PlainTooltip(cells[column]));
    }
  }

  bool operator<(const QTreeWidgetItem& other) const override {
    const auto key = [this, column = treeWidget()->sortColumn()](const QTreeWidgetItem& row) {
      return std::pair(row.data(column, sort_role_).toDouble(), row.text(column));
    };
    return key(*this) < key(other);
  }

  FrameId frame;
  SliceId slice;

 private:
  int sort_role_;
};

}  // namespace

NodeTable::NodeTable(Document& document, const char* name, const QString& title,
                     const QString& hint)
    : document_(document) {
  totals_->setObjectName(std::string(name) + "Totals");
  totals_->setTextFormat(Qt::PlainText);
  totals_->setWordWrap(true);
  totals_->setIndent(4);
  table_->setObjectName(name);
  table_->setAccessibleName(title);
  table_->setRootIsDecorated(false);
  table_->setTextElideMode(Qt::ElideMiddle);
  table_->SetHint(hint);
  table_->header()->setSortIndicator(-1, Qt::DescendingOrder);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->addWidget(totals_);
  layout->addWidget(table_, 1);

  const auto pick = [this] {
    const auto* row = static_cast<const NodeRow*>(table_->selectedItems().value(0));
    if (is_following_ || row == nullptr) return;
    const QScopedValueRollback guard(is_following_, true);
    row->frame != kNoFrame ? document_.selection().SelectFrame(row->frame)
                           : document_.selection().SelectSlice(row->slice);
  };
  connect(table_, &QTreeWidget::itemSelectionChanged, this, pick);
  connect(table_, &QTreeWidget::itemClicked, this, pick);
  connect(&document.selection(), &SelectionModel::Changed, this, &NodeTable::ShowSelection);
  connect(&document, &Document::RecordChanged, this, &NodeTable::Refill);
}

void NodeTable::showEvent(QShowEvent* /*event*/) {
  if (is_stale_) Refill();
}

void NodeTable::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) Refill();
}

void NodeTable::Refill() {
  is_stale_ = !isVisible();
  {
    const QScopedValueRollback guard(is_following_, true);
    rows_.clear();
    table_->clear();
  }
  if (is_stale_) return;
  table_->setSortingEnabled(false);
  Fill();
  table_->setSortingEnabled(true);
  const bool is_empty = table_->topLevelItemCount() == 0;
  totals_->setVisible(!is_empty);
  table_->setHeaderHidden(is_empty);
  const int digit = fontMetrics().horizontalAdvance(u'0');
  for (int column = 0; column + 1 < table_->columnCount(); ++column) {
    table_->resizeColumnToContents(column);
    table_->setColumnWidth(column, std::min(table_->columnWidth(column) + digit, 38 * digit));
  }
  ShowSelection();
}

void NodeTable::Start(const report::Table& table, const report::Message& totals) {
  table_->setHeaderItem(HeaderItemOf(table));
  totals_->setText(ToQt(totals));
}

QTreeWidgetItem* NodeTable::Add(const QStringList& cells, const std::vector<FrameId>& frames,
                                SliceId slice) {
  auto* row = new NodeRow(cells, kSortRole, frames.empty() ? kNoFrame : frames[0], slice);
  table_->addTopLevelItem(row);
  for (const FrameId frame : frames) rows_.emplace(frame, row);
  return row;
}

void NodeTable::SetNumber(QTreeWidgetItem* row, int column, double number) const {
  row->setData(column, kSortRole, number);
  for (QTreeWidgetItem* item : {row, table_->headerItem()})
    item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
}

void NodeTable::ShowSelection() {
  if (is_following_) return;
  const QScopedValueRollback guard(is_following_, true);
  const ProgramRecord& program = document_.record().program;
  const FrameRecord* frame = program.Find(document_.selection().current().frame);
  while (frame != nullptr && !rows_.contains(frame->id)) frame = program.Find(frame->parent);
  table_->setCurrentItem(frame != nullptr ? rows_[frame->id] : nullptr);
}

}  // namespace loopscope::gui

#include "moc_node_table.cpp"
