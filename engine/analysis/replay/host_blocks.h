#pragma once

#include <vector>

#include "analysis/replay/stream_index.h"

namespace loopscope::inline analysis {

/// For each of the graph's programs, the times in which it waits for work, in order.
std::vector<std::vector<ReplayGraph::Block>> FindHostBlocks(const ReplayGraph& graph,
                                                            const StreamIndex& streams);

}  // namespace loopscope::inline analysis
