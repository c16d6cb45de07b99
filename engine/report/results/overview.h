#pragma once

#include "analysis/overview.h"
#include "report/report.h"

namespace loopscope::report {

/// Where a step's time goes, and what costs most. Its tables have the keys "phases", "findings",
/// "operators" and "kernels".
Report OverviewReport(const Analysis& analysis, const Overview& overview);

/// An average step, as compute, copy, communication and idle time.
Table SplitTable(const Analysis& analysis);
/// The communication that the split counts as compute. It is empty below 2% of a step.
Message HiddenCommunication(const Analysis& analysis);

}  // namespace loopscope::report
