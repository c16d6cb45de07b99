#pragma once

#include "analysis/analysis.h"
#include "query/table.h"

// The tables of a trace. docs/sql.md describes their columns.

namespace loopscope::query {

/// Gives the analysis of the trace, which may take long at first. It owns both, and the tables keep
/// a copy of it.
using AnalysisSource = std::function<const Analysis&()>;

/// The columns of the SQLite export, and then what the analyses know of each slice.
Table SliceTable(const Trace& trace, const AnalysisSource& analysis);
/// That and all the others. A file without a timeline is an input error.
std::vector<Table> TraceTables(const Trace& trace, const AnalysisSource& analysis);

}  // namespace loopscope::query
