#pragma once

#include <utility>

#include "query/table.h"

namespace loopscope::query {

/// The rows of a table in the order of one column, with nulls first and equal rows as they were.
class RowOrder {
 public:
  /// The table's own order.
  explicit RowOrder(size_t rows) : size_(rows) {}
  RowOrder(size_t rows, const Integers& values);
  RowOrder(size_t rows, const Labels& values);

  size_t size() const { return size_; }
  size_t operator[](size_t place) const { return rows_.empty() ? place : rows_[place]; }

  /// The first place whose row does not satisfy `is_before`, which all before it do.
  size_t PartitionPoint(const std::function<bool(size_t row)>& is_before) const;

 private:
  size_t size_;
  std::vector<uint32_t> rows_;  // Empty if they are in order already.
};

/// Gives the distinct texts among the labels in `used`, in order of their bytes, and for each label
/// its index among those.
std::pair<std::vector<std::string_view>, std::vector<int32_t>> RankLabels(
    const Labels& labels, std::vector<int32_t> used);

}  // namespace loopscope::query
