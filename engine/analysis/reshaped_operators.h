#pragma once

#include <array>
#include <cmath>
#include <string_view>
#include <vector>

#include "analysis/comparison.h"

namespace loopscope::inline analysis {

/// An operator that both sides have, but with shapes that only one has. Its rows are then added
/// and removed ones, and only their total shows how it changed.
struct ReshapedOperator {
  std::string_view name;
  std::array<bool, 2> has_own_shape{};
  std::array<double, 2> ns{};

  double change_ns() const { return std::abs(ns[kAfter] - ns[kBefore]); }
};

/// The largest change comes first. The names are those of the comparison's rows.
std::vector<ReshapedOperator> FindReshapedOperators(const Comparison& comparison);

}  // namespace loopscope::inline analysis
