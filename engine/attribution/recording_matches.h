#pragma once

#include <vector>

#include "record/record.h"

namespace loopscope::inline attribution {

/// For each tree node of `after`, the same one in `before`, or `kNoTreeNode`. Addresses and lines
/// move with every build, so a function is known by its name or else by its loops, and a loop by
/// its text or else by what it computes. What could be one of several is left without a match.
std::vector<size_t> MatchRecordings(const OpenedRecording& before, const OpenedRecording& after);
/// False if something shows that their totals may be of different amounts of work: one was stopped
/// or attached to, they ended differently, or their traces have different numbers of steps.
bool MayHaveSameWork(const OpenedRecording& before, const OpenedRecording& after);

}  // namespace loopscope::inline attribution
