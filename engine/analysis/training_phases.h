#pragma once

#include <vector>

#include "analysis/analysis.h"

namespace loopscope::inline analysis {

/// A stretch of the host's time that is forward, backward, optimizer or data loading.
struct PhaseRange {
  Purpose purpose = Purpose::kNone;
  TimeSpan span;
  SliceId range = kNoSlice;  ///< The annotation that marks it, if one does.
};

/// For each cycle, ranges that do not overlap, in order of time. The outermost range that names a
/// phase decides. Where nothing names the forward pass, it is the operators before a backward one.
std::vector<std::vector<PhaseRange>> FindTrainingPhases(const Analysis& analysis);

}  // namespace loopscope::inline analysis
