#pragma once

#include "analysis/critical_path.h"

namespace loopscope::inline analysis {

/// Divides a part of a critical path on the host by what the thread was doing, in order of time and
/// without holes. A moment belongs to the outermost operator or runtime call, or else to the
/// innermost named range or function of the user's inside the step. If there is none, its piece has
/// no slice.
std::vector<PathPart> DivideHostPart(const Analysis& analysis, const PathPart& part);

}  // namespace loopscope::inline analysis
