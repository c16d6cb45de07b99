#include "views/summary/imported_table_view.h"

#include <QHeaderView>

#include "document/qt_text.h"
#include "theme/theme.h"

namespace loopscope::gui {

class ImportedTableView::Model final : public QAbstractTableModel {
 public:
  static constexpr int kSortRole = Qt::UserRole;

  using QAbstractTableModel::QAbstractTableModel;

  void SetTable(Table table) {
    beginResetModel();
    table_ = std::move(table);
    endResetModel();
  }

  int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(table_.rows.size());
  }
  int columnCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
  }

  QVariant data(const QModelIndex& index, int role) const override {
    if (!index.isValid()) return {};
    const Table::Row& row = table_.rows[index.row()];
    const std::string& cell = row.cells[index.column()];
    const std::optional<double> number = ParseNumber(cell);
    switch (role) {
      case Qt::DisplayRole:
        // A producer that prints seventeen digits has not measured them.
        return number && cell.size() > kLongestNumber && cell.find('.') != cell.npos
                   ? QString::number(*number, 'g', 8)
                   : ToQt(cell);
      case Qt::ToolTipRole:
        return theme::PlainTooltip(ToQt(cell));
      case Qt::DecorationRole:
        return index.column() == 0 ? theme::NameIcon(row.name) : QVariant();
      case Qt::TextAlignmentRole:
        return ((number ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
      case kSortRole:
        return number ? QVariant(*number) : (cell.empty() ? QVariant() : ToQt(cell));
      default:
        return {};
    }
  }

  QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
    const bool is_title = orientation == Qt::Horizontal && role == Qt::DisplayRole &&
                          section >= 0 && section < columnCount({});
    return is_title ? ToQt(table_.columns[section]) : QVariant();
  }

 private:
  static constexpr size_t kLongestNumber = 12;

  Table table_;
};

ImportedTableView::ImportedTableView(const Document& document) : model_(new Model(this)) {
  sorted_.setSourceModel(model_);
  sorted_.setSortRole(Model::kSortRole);
  setObjectName("table");
  setAccessibleName(tr("Table"));
  setModel(&sorted_);
  setRootIsDecorated(false);
  setSelectionMode(ExtendedSelection);
  setSortingEnabled(true);
  header()->setStretchLastSection(false);
  header()->setMaximumSectionSize(60 * fontMetrics().horizontalAdvance(u'0'));
  SetHint(tr("A report without start times, such as TVM's, appears here."));
  connect(&document, &Document::RecordChanged, this, [this, &document] {
    model_->SetTable(JoinedTable(document.trace().tables));
    sortByColumn(-1, Qt::AscendingOrder);  // As the file has them.
    header()->resizeSections(QHeaderView::ResizeToContents);
  });
}

}  // namespace loopscope::gui

#include "moc_imported_table_view.cpp"
