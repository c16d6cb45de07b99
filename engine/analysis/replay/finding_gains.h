#pragma once

#include <vector>

#include "analysis/finding.h"
#include "analysis/replay/replay_graph.h"

namespace loopscope::inline analysis {

/// Gives each finding the time that a step loses in a replay without its cause. That is the most
/// that a remedy could gain. A finding that no replay can remove keeps the bound that it has.
void ReplayGains(const ReplayGraph& graph, std::vector<Finding>& findings);

}  // namespace loopscope::inline analysis
