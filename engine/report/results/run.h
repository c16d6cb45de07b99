#pragma once

#include <optional>

#include "attribution/changes.h"
#include "report/report.h"

// The results of a run.

namespace loopscope::report {

/// All that a run measured, with each loop's change against `baseline` if there is one.
Report ProfileReport(const Record& record, const RunInfo& run, const Record* baseline);

/// The loops of a run, in the whole of it or in the range that `times` is of.
Report LoopsReport(const Record& record, const RunInfo& run, const Attribution& times);

}  // namespace loopscope::report
