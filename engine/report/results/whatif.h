#pragma once

#include "analysis/replay/prediction.h"
#include "report/report.h"

namespace loopscope::report {

/// "aten::mm × 0.5", or "no launch overhead".
Message ChangeText(const WhatIf& change);

/// Replays the analysis with and without the changes. One that names nothing in the trace is an
/// input error. The tables have the keys "changes" and "steps".
Report WhatIfReport(const ReplayGraph& graph, std::span<const WhatIf> changes, RowLimit steps);

}  // namespace loopscope::report
