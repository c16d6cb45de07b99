#pragma once

#include "analysis/analysis.h"
#include "attribution/recording_times.h"
#include "report/report.h"

namespace loopscope::report {

/// The native functions under each operator of a recording's trace. A sample counts for the
/// innermost operator only. It has no rows if no trace was joined.
Table NativeOperatorTable(const OpenedRecording& opened, const Attribution& times, std::string key);

/// Adds that table to an overview, under the key "native", for the steps that the overview
/// averages.
void AddNativeCodeOfSteps(const OpenedRecording& opened, const Attribution& whole,
                          const Analysis& analysis, Report& overview);

/// That table, with what it covers.
Report NativeOperatorsReport(const OpenedRecording& opened, const Attribution& times);

}  // namespace loopscope::report
