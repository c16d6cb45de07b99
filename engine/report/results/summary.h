#pragma once

#include "analysis/summary.h"
#include "report/report.h"

namespace loopscope::report {

struct SummaryOptions {
  size_t max_rows = SIZE_MAX;
  bool has_shapes = false;
  bool has_details = false;  ///< Percentiles, and the time on a GPU that each row launched.
};

Report SummaryReport(const Summary& summary, const SummaryOptions& options);

}  // namespace loopscope::report
