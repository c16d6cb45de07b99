#pragma once

#include "native/loops/flow_graph.h"

namespace loopscope::native {

inline constexpr int kNoLoop = -1;

/// The cycles of a flow graph, and how they nest.
struct LoopNest {
  struct Loop {
    int parent = kNoLoop;
    int depth = 0;
    BlockId header = 0;
    std::vector<BlockId> blocks;  ///< With those of the loops inside it, in order of address.
  };

  explicit LoopNest(const FlowGraph& graph);

  /// Everything is inside `kNoLoop`.
  bool Holds(int loop, BlockId block) const;

  std::vector<Loop> loops;     ///< A parent comes before its children.
  std::vector<int> innermost;  ///< For each block.
};

}  // namespace loopscope::native
