#pragma once

#include <string>
#include <vector>

#include "ir/module.h"

namespace loopscope::inline passes {

/// Something that keeps a function from running, though it can be read and shown.
struct Blocker {
  SourcePosition position;
  FrameId frame = kNoFrame;
  std::string message;
  bool is_of_cpu = false;  ///< It needs threads that run together, which a GPU has.

  friend auto operator<=>(const Blocker&, const Blocker&) = default;
};

/// The blockers of one function, in source order. Backends may assume that a function has none.
std::vector<Blocker> FindBlockers(const IRModule& module, const BaseFunc& function);

/// `entry`, and then every function of `module` that it can call.
std::vector<BaseFunc> ReachableFunctions(const IRModule& module, const BaseFunc& entry);

}  // namespace loopscope::inline passes
