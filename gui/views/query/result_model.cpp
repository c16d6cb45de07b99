#include "views/query/result_model.h"

#include "document/qt_text.h"
#include "support/text.h"
#include "theme/theme.h"

namespace loopscope::gui {

void ResultModel::Show(std::shared_ptr<const query::SqlResult> result) {
  beginResetModel();
  result_ = std::move(result);
  slice_column_ = -1;
  // A step has an `id` too, but beside it a `slice_id`.
  for (int column = 0; column < columnCount(); ++column) {
    if (NamesSlices(column) && (slice_column_ < 0 || result_->columns[column] == "slice_id"))
      slice_column_ = column;
  }
  endResetModel();
}

bool ResultModel::NamesSlices(int column) const {
  return result_->columns[column] == "id" || result_->columns[column].ends_with("_id");
}

report::SelectionTarget ResultModel::TargetOf(const QModelIndex& cell, const Trace& trace) const {
  const int column =
      result_->columns[cell.column()].ends_with("_id") ? cell.column() : slice_column_;
  const auto* id = column >= 0 ? std::get_if<int64_t>(&result_->At(cell.row(), column)) : nullptr;
  if (id == nullptr || *id < 0 || *id >= trace.size()) return {};
  return {static_cast<SliceId>(*id)};
}

int ResultModel::rowCount(const QModelIndex& parent) const {
  return result_ && !parent.isValid() ? static_cast<int>(result_->rows()) : 0;
}

int ResultModel::columnCount(const QModelIndex& parent) const {
  return result_ && !parent.isValid() ? static_cast<int>(result_->columns.size()) : 0;
}

QVariant ResultModel::data(const QModelIndex& cell, int role) const {
  constexpr size_t kLongestText = 2000;
  if (!cell.isValid()) return {};
  const query::SqlResult::Cell& value = result_->At(cell.row(), cell.column());
  const bool is_number =
      std::holds_alternative<int64_t>(value) || std::holds_alternative<double>(value);
  if (role == Qt::TextAlignmentRole)
    return static_cast<int>((is_number ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
  if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
  const std::string text =
      Printable(ElideMiddle(query::CellText(value), kLongestText, kLongestText / 2));
  if (role == Qt::ToolTipRole) return theme::PlainTooltip(ToQt(text));
  const std::string& name = result_->columns[cell.column()];
  const bool is_time =
      is_number && name.ends_with("_ns") && name != "start_ns" && name != "time_ns";
  return is_time ? ToQt(FormatDuration(ParseNumber(text).value_or(0))) : ToQt(text);
}

QVariant ResultModel::headerData(int column, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || column < 0 || column >= columnCount()) return {};
  if (role == Qt::TextAlignmentRole && rowCount() > 0) return data(index(0, column), role);
  return role == Qt::DisplayRole ? ToQt(result_->columns[column]) : QVariant();
}

}  // namespace loopscope::gui
