#pragma once

#include <span>
#include <string>
#include <vector>

#include "record/record.h"
#include "runtime/ndarray.h"

// Compares a run's results with the user's own, which are files in the folder `settings.expect`.
// Unlike a check on `reference`, this sees a fault that all backends share.

namespace loopscope::inline profiler {

/// Throws an input error for a folder that no run could be compared with, so that none is started.
void CheckExpectFolder(const RunSettings& settings);

/// The file of result N is the first that exists of `expected_N.npy`, `N.npy`, `output_N.npy`,
/// `output_N.pb` and `NAME.npy`. `names` counts only if it has one for each result.
///
/// It is an input error if a result has no file, if a file has another shape or type, or if there
/// is a numbered file beyond the last result.
std::vector<ExpectedResult> CompareWithExpected(std::span<const NDArray> results,
                                                std::vector<std::string> names,
                                                const RunSettings& settings);

}  // namespace loopscope::inline profiler
