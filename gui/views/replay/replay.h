#pragma once

#include <vector>

#include "record/loop_tree.h"

namespace loopscope::gui {

/// The state of the builder after each of its recorded events.
class Replay {
 public:
  Replay() = default;
  Replay(const ProgramRecord& program, const LoopTree& loop_tree);

  struct Step {
    size_t subject = kNoTreeNode;  ///< The frame that the event is about.
    size_t top = kNoTreeNode;  ///< The innermost open frame after it. Those around it are open too.
    int rows = 0;              ///< How much of the program's listing has been built by then.
  };
  const std::vector<Step>& steps() const { return steps_; }

 private:
  std::vector<Step> steps_;
};

}  // namespace loopscope::gui
