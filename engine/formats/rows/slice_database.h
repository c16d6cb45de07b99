#pragma once

#include "formats/sqlite/database.h"
#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// The tables `slice`, `flow`, `counter` and `metadata`.
void WriteSliceDatabase(const Trace& trace, Database& database, const Progress& progress);

bool IsSliceDatabase(Database& database);
void ReadSliceDatabase(Database& database, TraceBuilder& builder, const Progress& progress);

}  // namespace loopscope::inline formats
