#pragma once

#include "analysis/analysis.h"
#include "report/report.h"

namespace loopscope::report {

/// The tree of modules, with the costliest first among siblings. People are not shown those with
/// less than `least_share` of all time.
Report ModulesReport(const Analysis& analysis, double least_share);
/// With every module.
inline Report ModulesReportOf(const Analysis& analysis) { return ModulesReport(analysis, 0); }

/// Whose code a slice is: its class, its operator and shapes, its module, its forward operator and
/// the user's function. Each row has a name and a value, and may lead to a slice.
Table OwnerTable(const Analysis& analysis, SliceId slice);

}  // namespace loopscope::report
