#include "views/summary/summary_model.h"

#include <algorithm>

#include "document/qt_text.h"
#include "report/names.h"
#include "theme/item_views.h"
#include "theme/theme.h"

namespace loopscope::gui {

void SummaryModel::SetRows(std::vector<SummaryRow> rows) {
  beginResetModel();
  rows_ = std::move(rows);
  all_self_ns_ = 0;
  for (const SummaryRow& row : rows_) all_self_ns_ += row.is_marker ? 0 : row.self_ns;
  endResetModel();
}

double SummaryModel::Number(const SummaryRow& row, int column) const {
  switch (column) {
    case kCount:
      return static_cast<double>(row.count);
    case kTotal:
      return static_cast<double>(row.total_ns);
    case kSelf:
      return static_cast<double>(row.self_ns);
    case kMean:
      return static_cast<double>(row.total_ns) / static_cast<double>(row.count);
    case kMin:
      return static_cast<double>(row.min_ns);
    case kP50:
      return static_cast<double>(row.p50_ns);
    case kP99:
      return static_cast<double>(row.p99_ns);
    case kGpu:
      return static_cast<double>(row.gpu_ns);
    case kMax:
      return static_cast<double>(row.max_ns);
    default:
      return static_cast<double>(row.self_ns) /
             static_cast<double>(std::max<int64_t>(all_self_ns_, 1));
  }
}

QVariant SummaryModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const SummaryRow& row = rows_[index.row()];
  if (index.column() == kName && role == Qt::DecorationRole) return theme::NameIcon(row.name);
  if (index.column() == kSide) {
    if (role != Qt::DisplayRole && role != kSortRole) return {};
    return row.is_on_device ? tr("device") : tr("host");
  }
  if (index.column() == kName || index.column() == kShape) {
    const std::string& text = index.column() == kName ? row.name : row.shape;
    if (role == Qt::ToolTipRole) return theme::PlainTooltip(ToQt(report::Demangled(text)));
    if (role == theme::kFullTextRole && index.column() == kName)
      return ToQt(report::Demangled(text));
    return role == Qt::DisplayRole || role == kSortRole ? ToQt(report::ShortName(text))
                                                        : QVariant();
  }
  // The span of a recording is not work, and must not lead the table or dilute the shares.
  if (row.is_marker && (index.column() == kSelf || index.column() == kShare))
    return role == kSortRole ? QVariant(0.0) : QVariant();
  const double number = Number(row, index.column());
  if (role == kSortRole || (role == theme::kShareRole && index.column() == kShare)) return number;
  if (role == Qt::TextAlignmentRole) return (Qt::AlignRight | Qt::AlignVCenter).toInt();
  if (role != Qt::DisplayRole) return {};
  // A table's rows have no single calls, and most operators launch nothing.
  if (number == 0 &&
      (index.column() == kGpu ||
       (row.longest == kNoSlice && (index.column() == kP50 || index.column() == kP99))))
    return {};
  if (index.column() == kCount) return QString::number(row.count);
  return index.column() == kShare ? ShareText(number) : DurationText(number);
}

QVariant SummaryModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal) return {};
  if (role == Qt::TextAlignmentRole)
    return ((section == kName || section >= kShape ? Qt::AlignLeft : Qt::AlignRight) |
            Qt::AlignVCenter)
        .toInt();
  if (role == Qt::ToolTipRole && section == kSelf)
    return tr("The total, less the slices nested inside");
  if (role == Qt::ToolTipRole && section == kGpu)
    return tr("The time of the GPU work that these, or any slices inside them, launched");
  if (role != Qt::DisplayRole) return {};
  return QStringList{tr("Name"), tr("Count"),       tr("Total"), tr("Self"), tr("Mean"),
                     tr("Min"),  tr("p50"),         tr("p99"),   tr("Max"),  tr("Self share"),
                     tr("GPU"),  tr("Input shape"), tr("Side")}
      .value(section);
}

}  // namespace loopscope::gui

#include "moc_summary_model.cpp"
