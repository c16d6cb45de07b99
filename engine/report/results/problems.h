#pragma once

#include <vector>

#include "report/table.h"
#include "trace/problems.h"

// What was wrong with a file.

namespace loopscope::report {

/// What was wrong, and what was done about it.
Message ProblemSentence(const Problem& problem);
/// "cut_short × 1: The file is cut short."
Message ProblemText(const Problem& problem);
/// The key "problems", for programs.
Field ProblemsField(const std::vector<Problem>& problems);

/// Why all conclusions from a trace with these problems may be wrong. It is usually empty.
Message Doubt(const std::vector<Problem>& problems);

}  // namespace loopscope::report
