#include "analysis/reshaped_operators.h"

#include <algorithm>
#include <map>

namespace loopscope::inline analysis {

std::vector<ReshapedOperator> FindReshapedOperators(const Comparison& comparison) {
  std::map<std::string_view, ReshapedOperator> by_name;
  for (const ComparedRow& row : comparison.rows) {
    ReshapedOperator& one =
        by_name.try_emplace(row.name(), ReshapedOperator{row.name()}).first->second;
    for (const Side side : kSides) {
      one.has_own_shape[side] |= !row.shape.empty() && row.sides[1 - side].calls == 0;
      if (!row.is_on_gpu) one.ns[side] += row.sides[side].ns;
    }
  }
  std::vector<ReshapedOperator> reshaped;
  for (const auto& [name, one] : by_name) {
    if (one.has_own_shape[kBefore] && one.has_own_shape[kAfter]) reshaped.push_back(one);
  }
  std::ranges::stable_sort(reshaped, std::greater(), &ReshapedOperator::change_ns);
  return reshaped;
}

}  // namespace loopscope::inline analysis
