#pragma once

#include "attribution/changes.h"
#include "support/json.h"

// The loops of `loopscope profile` and `loopscope loops`. `changes` is empty, or has an entry for
// each tree node.

namespace loopscope::gui {

Json LoopsJson(const Record& record, const Attribution& times,
               const std::vector<std::optional<Change>>& changes);
Json KernelsJson(const Record& record, const Attribution& times,
                 const std::vector<std::optional<Change>>& changes);

/// Leaves out the nests that take under a hundredth of the time, if there are many.
void PrintLoops(const Record& record, const Attribution& times,
                const std::vector<std::optional<Change>>& changes);

}  // namespace loopscope::gui
