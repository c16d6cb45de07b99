#pragma once

#include <string>
#include <vector>

#include "trace/trace.h"

namespace loopscope::inline analysis {

/// The kind of each slice as the analyses count it. Whatever is not work, has no usable time or is
/// suspect becomes `kNoWork`. Kernels whose names match one of the user's regular expressions
/// become communication. An expression that is not valid is an input error.
std::vector<SliceKind> FindKinds(const Trace& trace, const std::vector<std::string>& communication);

}  // namespace loopscope::inline analysis
