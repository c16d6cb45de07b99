#pragma once

#include "native/loops/loop_nest.h"

namespace loopscope::native {

/// Adds the inner loops that share their header with the loop around them.
void SplitSharedHeaders(std::span<const Instruction> code, const FlowGraph& graph, LoopNest& nest);

}  // namespace loopscope::native
