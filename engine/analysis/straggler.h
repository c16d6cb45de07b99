#pragma once

#include <optional>
#include <vector>

#include "analysis/rank_summary.h"

namespace loopscope {

/// Fills in how long each rank waited and kept others waiting, and returns the rank that stands
/// out, if one does. docs/analyses.md has the rules.
std::optional<size_t> FindStraggler(std::span<const MatchedCollective> collectives,
                                    std::vector<RankTimes>& ranks);

}  // namespace loopscope
