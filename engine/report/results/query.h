#pragma once

#include "query/sql_session.h"
#include "report/report.h"

namespace loopscope::report {

/// For programs, the keys "columns" and "rows". People get a table of `shown_rows` at most.
Report QueryReport(const query::SqlResult& result, size_t shown_rows, bool is_for_programs);

}  // namespace loopscope::report
