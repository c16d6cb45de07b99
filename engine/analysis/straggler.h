#pragma once

#include <span>

#include "analysis/rank_summary.h"

namespace loopscope::inline analysis {

/// Fills in how long each rank of the report waited and kept others waiting, which ranks stand out,
/// and what that costs. docs/ranks.md has the rules.
void FindStragglers(std::span<const MatchedCollective> collectives, RankReport& report);

}  // namespace loopscope::inline analysis
