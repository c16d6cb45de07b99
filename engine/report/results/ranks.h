#pragma once

#include "analysis/rank_summary.h"
#include "report/report.h"

namespace loopscope::report {

/// The steps of each rank, the straggler, and what each collective waited for it. `doubt` follows
/// the verdict.
Report RanksReport(const RankReport& ranks, RowLimit collectives, const Message& doubt = {});

/// The same for the ranks of one timeline. With fewer than two, it only says so.
Report RanksReportOf(const Analysis& analysis);

}  // namespace loopscope::report
