#pragma once

#include "analysis/dependency_graph.h"

namespace loopscope::inline analysis {

/// Splits each gap of a device at its launch, and gives both parts a cause. docs/analyses.md has
/// the rules.
void ExplainGaps(const Trace& trace, const DependencyGraph& graph, GpuDevice& device);

}  // namespace loopscope::inline analysis
