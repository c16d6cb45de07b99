#pragma once

#include <QAbstractTableModel>
#include <vector>

#include "analysis/summary.h"

namespace loopscope::gui {

/// The rows of a summary. `kSortRole` gives a cell as a number.
class SummaryModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  enum Column : uint8_t {
    kName,
    kCount,
    kTotal,
    kSelf,
    kMean,
    kMin,
    kP50,
    kP99,
    kMax,
    kShare,
    kGpu,
    kShape,
    kSide,
    kColumnCount
  };
  static constexpr int kSortRole = Qt::UserRole;

  void SetRows(std::vector<SummaryRow> rows);
  const std::vector<SummaryRow>& rows() const { return rows_; }

  int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
  }
  int columnCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : kColumnCount;
  }
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  double Number(const SummaryRow& row, int column) const;

  std::vector<SummaryRow> rows_;
  int64_t all_self_ns_ = 0;
};

}  // namespace loopscope::gui
