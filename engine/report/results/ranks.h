#pragma once

#include "analysis/rank_summary.h"
#include "report/report.h"

namespace loopscope::report {

/// The steps of each rank, the straggler, and what each collective waited for it. `doubt` follows
/// the verdict.
Report RanksReport(const RankReport& ranks, RowLimit collectives, const Message& doubt = {});

// The map of ranks by steps shows each rank's own delay, or without any, its steps' times.
bool HasOwnDelays(const RankReport& report);
Value CellOfStep(const RankStep& step, bool has_delays);
/// The names of the steps that any rank has, in order.
std::vector<std::string> StepNamesOf(const RankReport& report);

}  // namespace loopscope::report
