#pragma once

#include <QAbstractTableModel>

#include "query/sql_session.h"
#include "report/table.h"

namespace loopscope::gui {

/// The rows of a query. A column whose name ends in `_ns` is shown as times, unless it is a moment.
class ResultModel : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  /// `result` may be null.
  void Show(std::shared_ptr<const query::SqlResult> result);

  bool has_targets() const { return slice_column_ >= 0; }
  /// The slice that the cell names, or else the one that its row does.
  report::SelectionTarget TargetOf(const QModelIndex& cell, const Trace& trace) const;

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& cell, int role) const override;
  QVariant headerData(int column, Qt::Orientation orientation, int role) const override;

 private:
  bool NamesSlices(int column) const;

  std::shared_ptr<const query::SqlResult> result_;
  int slice_column_ = -1;
};

}  // namespace loopscope::gui
