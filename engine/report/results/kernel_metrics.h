#pragma once

#include "report/report.h"
#include "report/results/run_facts.h"
#include "trace/trace.h"

// The metrics of kernels that were measured alone, as Nsight Compute does.

namespace loopscope::report {

/// A row for each launch. People get its leading metrics, and programs get them all.
Table LaunchesTable(const trace::Table& launches, RowLimit limit);

/// For each kernel and grid of the timeline that has metrics, its time there and its leading
/// metrics. It adds nothing unless a table of launches was opened too.
void AddKernelMetrics(const Trace& trace, RowLimit limit, Report& report);

/// Which launch stands for one kernel of the timeline, and all its metrics. There may be none.
Facts MetricsOfKernel(const Trace& trace, SliceId kernel);

}  // namespace loopscope::report
