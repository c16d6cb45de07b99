#pragma once

#include "analysis/flame_tree.h"
#include "attribution/recording_times.h"

namespace loopscope::inline attribution {

/// The paths of a recording's flame graph: operators, then functions, each with its loops.
///
/// Under an operator, and where a stack is cut short, a path starts at the function whose loop the
/// sample is charged to. Its callers would depend on where the copy of the stack happened to end.
FlameTree::Paths SampledPaths(const OpenedRecording& opened, const Attribution& times);

}  // namespace loopscope::inline attribution
