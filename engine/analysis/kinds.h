#pragma once

#include <string>
#include <vector>

#include "trace/trace.h"

namespace loopscope::inline analysis {

/// For each of the trace's strings, whether any of the regular expressions is found in it. One that
/// is not valid is an input error.
std::vector<bool> MatchingStrings(const Trace& trace, const std::vector<std::string>& patterns);

/// The kind of each slice as the analyses count it. Whatever is not work, has no usable time or is
/// suspect becomes `kNoWork`, and so does a file that only has the captures of graphs. Kernels
/// whose names match one of the user's regular expressions become communication.
std::vector<SliceKind> FindKinds(const Trace& trace, const std::vector<std::string>& communication);

}  // namespace loopscope::inline analysis
