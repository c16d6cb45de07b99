#pragma once

#include "native/loops/loop_positions.h"

namespace loopscope::native {

/// A function's loops as its author would count them: each with all the machine loops that the
/// compiler made of it, and with the straight code that is left of its odd iterations.
struct SourceLoops {
  struct Loop {
    int parent = kNoLoop;
    std::vector<int> versions;  ///< Machine loops.
    /// The calls through which it was inlined, and last its own line. Empty if that is not known.
    InlineStack position;
  };

  /// `sources` has an entry for each instruction, and `contents` one for each machine loop.
  SourceLoops(const MachineFunction& function, std::span<const InlineStack> sources,
              std::span<const LoopContent> contents, const LinesOfFile& lines_of);

  std::vector<Loop> loops;
  std::vector<int> loop_of;  ///< For each instruction, its innermost loop.
};

}  // namespace loopscope::native
