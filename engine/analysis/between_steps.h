#pragma once

#include <optional>
#include <vector>

#include "analysis/finding.h"

namespace loopscope::inline analysis {

/// The time that passes from the end of one step to the start of the next. A range that marks steps
/// may leave out a part of the loop, such as its data loader or a server's scheduler.
struct BetweenSteps {
  struct Pause {
    TimeSpan span;
    SliceId step = kNoSlice;  ///< The one that follows.
  };

  std::vector<Pause> pauses;
  double mean_ns = 0;
};

/// Before the analysis's steady steps. Pauses in which the program may have had nothing to do are
/// left out.
BetweenSteps MeasureBetweenSteps(const Analysis& analysis);

/// Names what the host does in that time, if it is a twentieth of a step or more.
std::optional<Finding> FindTimeBetweenSteps(const Analysis& analysis);

}  // namespace loopscope::inline analysis
