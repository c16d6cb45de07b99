#pragma once

#include <vector>

#include "analysis/analysis.h"

namespace loopscope::inline analysis {

/// A flag for each track: whether it is a thread that runs only Python, in a process where another
/// thread's Python calls operators. Its time passes beside the program's, and is not a part of it.
std::vector<bool> FindBackgroundThreads(const Analysis& analysis);

/// The time in which background threads run the user's own functions. They then hold Python's
/// interpreter lock, or wait for it.
struct BackgroundPython {
  double ns = 0;               ///< In an average step.
  SliceId longest = kNoSlice;  ///< The call with most self time.
};
BackgroundPython MeasureBackgroundPython(const Analysis& analysis);

}  // namespace loopscope::inline analysis
