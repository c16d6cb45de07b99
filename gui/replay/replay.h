#pragma once

#include <vector>

#include "record/places.h"

namespace loopscope {

/// The state of the builder after each of its recorded events.
class Replay {
 public:
  Replay() = default;
  Replay(const ProgramRecord& program, const Places& places);

  struct Step {
    size_t subject = kNoPlace;  ///< The frame that the event is about.
    size_t top = kNoPlace;  ///< The innermost open frame after it. Those around it are open too.
    int rows = 0;           ///< How much of the program's listing has been built by then.
  };
  const std::vector<Step>& steps() const { return steps_; }

 private:
  std::vector<Step> steps_;
};

}  // namespace loopscope
