#pragma once

#include <optional>
#include <vector>

#include "attribution/changes.h"
#include "report/report.h"

namespace loopscope::report {

/// It is empty, or has an entry for each node of the loop tree.
using LoopChanges = std::vector<std::optional<Change>>;

/// The key "loops". People get each nest under its function, and if there are many loops, only
/// those that take a hundredth of the time.
void AddLoops(const Record& record, const Attribution& times, const LoopChanges& changes,
              bool shows_changes, Report& report);

/// For programs: the kernels with their times, and with their shares of the samples.
Table KernelData(const RunInfo& run, const Attribution& times, const LoopChanges& changes);
Table FunctionData(const RunInfo& run, const Attribution& times);
/// For a run on ONNX Runtime: its own functions, and those under each type of operator.
void AddRuntimeFunctions(const Record& record, const Attribution& times, Report& report);

}  // namespace loopscope::report
