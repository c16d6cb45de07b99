#pragma once

#include <vector>

#include "analysis/replay/stream_index.h"

namespace loopscope::inline analysis {

/// Ties the beginning and the end of each of the analysis's steps to the host and to the work, so
/// that they move with those in a replay.
std::vector<ReplayGraph::Step> FindStepBoundaries(const ReplayGraph& graph,
                                                  const StreamIndex& streams);

}  // namespace loopscope::inline analysis
