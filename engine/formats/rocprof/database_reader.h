#pragma once

#include "formats/sqlite/database.h"
#include "support/progress.h"
#include "trace/trace_builder.h"

// The rocpd database, which rocprofv3 writes by default from ROCm 7 on. Schemas 3 and 4 are read.

namespace loopscope::inline formats {

bool IsRocpdDatabase(Database& database);
void ReadRocpdDatabase(Database& database, TraceBuilder& builder, const Progress& progress);

}  // namespace loopscope::inline formats
