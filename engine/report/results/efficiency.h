#pragma once

#include "analysis/efficiency/efficiency.h"
#include "report/report.h"

namespace loopscope::report {

Message ClassName(WorkClass work_class);

/// Its tables have the keys "classes", "rows", "kernels", "phases", "steps", "collectives" and
/// "batches". The rows of "rows" are in the order of `Efficiency::operators`.
Report EfficiencyReport(const Analysis& analysis, const Efficiency& efficiency, RowLimit limit);

}  // namespace loopscope::report
