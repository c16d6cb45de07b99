#pragma once

#include <QAbstractTableModel>
#include <vector>

#include "document/document.h"

namespace loopscope::gui {

/// A row for each kernel that ran and each of its loops. Sorted by the first column they are
/// nested as in the text, the slowest kernel first.
class LoopModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  enum Column : uint8_t {
    kLoop,
    kLine,
    kTotal,
    kSelf,
    kShare,
    kMargin,
    kChange,
    kTrips,
    kIteration,
    kCycles,
    kVectors,
    kRate,
    kNotes,
    kColumnCount
  };

  explicit LoopModel(const Document& document);

  size_t TreeNodeAt(const QModelIndex& index) const { return rows_.at(index.row()).tree_node; }
  /// The row of a tree node, or of the nearest one around it that has a row.
  QModelIndex IndexOf(size_t tree_node) const;

  int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
  }
  int columnCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : kColumnCount;
  }
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
  void sort(int column, Qt::SortOrder order) override;

 private:
  struct Row {
    size_t tree_node = 0;
    int depth = 0;  // 0 for a kernel.
  };

  std::vector<Row> NestedRows() const;
  QString Name(const Row& row) const;
  QString Text(const Row& row, int column) const;
  QString Notes(const Row& row) const;
  double Number(const Row& row, int column) const;

  const Document& document_;
  std::vector<Row> rows_;
  int sorted_by_ = kLoop;
  Qt::SortOrder order_ = Qt::DescendingOrder;
};

}  // namespace loopscope::gui
