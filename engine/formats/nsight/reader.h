#pragma once

#include "formats/sqlite/database.h"
#include "support/progress.h"
#include "trace/trace_builder.h"

namespace loopscope::inline formats {

bool IsNsightExport(Database& database);

/// Reads what `nsys export --type sqlite` writes. Slices get PyTorch's categories, so that both
/// producers are analysed alike.
void ReadNsightExport(Database& database, TraceBuilder& builder, const Progress& progress);

}  // namespace loopscope::inline formats
