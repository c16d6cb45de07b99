#pragma once

#include "schedule/schedule.h"

namespace loopscope::schedule {

/// A step that one might want to apply to a loop.
struct StepOffer {
  std::string step;
  std::string refusal;  ///< Empty if it is legal.
};

/// The usual steps on a loop, each tried out. Those that do not concern it at all are left out.
std::vector<StepOffer> OfferSteps(const Schedule& schedule, const Var& loop);

}  // namespace loopscope::schedule
