#pragma once

#include <functional>
#include <vector>

#include "analysis/comparison.h"

namespace loopscope::inline analysis {

/// Compares each phase that both sides have with its like, since a server's mix of prefill and
/// decode steps says nothing about its speed. Of those that are comparable, the phase with most
/// time comes first. There is one comparison if the steps have no phases, if the user chose one, or
/// if no phase is on both sides.
std::vector<Comparison> CompareEachPhase(
    const Analysis& before, const Analysis& after,
    const std::function<Comparison(const Analysis& before, const Analysis& after)>& compare);

}  // namespace loopscope::inline analysis
