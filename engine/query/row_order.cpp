#include "query/row_order.h"

#include <algorithm>
#include <numeric>

#include "support/progress.h"

namespace loopscope::query {

RowOrder::RowOrder(size_t rows, const Integers& values) : size_(rows) {
  size_t sorted = 1;
  while (sorted < rows && values(sorted - 1) <= values(sorted)) ++sorted;
  if (sorted >= rows) return;
  rows_.reserve(rows);
  std::vector<std::pair<int64_t, uint32_t>> known;
  for (uint32_t row = 0; row < rows; ++row) {
    if (const std::optional<int64_t> value = values(row)) {
      known.emplace_back(*value, row);
    } else {
      rows_.push_back(row);
    }
  }
  StopIfCancelled();
  std::ranges::sort(known);
  for (const auto& [value, row] : known) rows_.push_back(row);
}

// A counting sort, since there are few labels. Bucket 0 is for null.
RowOrder::RowOrder(size_t rows, const Labels& values) : size_(rows), rows_(rows) {
  std::vector<int32_t> all(values.count);
  std::iota(all.begin(), all.end(), 0);
  const auto ranked = RankLabels(values, std::move(all));
  const auto bucket_of = [&](size_t row) {
    const int32_t label = values.label_of(row);
    return label == Labels::kNull ? 0 : ranked.second[label] + 1;
  };
  std::vector<uint32_t> next(ranked.first.size() + 1);
  for (size_t row = 0; row < rows; ++row) ++next[bucket_of(row)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), uint32_t{0});
  for (uint32_t row = 0; row < rows; ++row) rows_[next[bucket_of(row)]++] = row;
}

size_t RowOrder::PartitionPoint(const std::function<bool(size_t)>& is_before) const {
  size_t low = 0;
  for (size_t high = size_; low < high;) {
    const size_t middle = std::midpoint(low, high);
    if (is_before((*this)[middle])) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

std::pair<std::vector<std::string_view>, std::vector<int32_t>> RankLabels(
    const Labels& labels, std::vector<int32_t> used) {
  std::ranges::sort(used, {}, std::cref(labels.text_of));
  std::vector<std::string_view> texts;
  std::vector<int32_t> ranks(labels.count, Labels::kNull);
  for (const int32_t label : used) {
    const std::string_view text = labels.text_of(label);
    if (texts.empty() || texts.back() != text) texts.push_back(text);
    ranks[label] = static_cast<int32_t>(texts.size()) - 1;
  }
  return {std::move(texts), std::move(ranks)};
}

}  // namespace loopscope::query
