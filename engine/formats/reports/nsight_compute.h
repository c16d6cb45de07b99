#pragma once

#include <string_view>

#include "support/byte_source.h"
#include "trace/trace_builder.h"

// What `ncu --csv` prints. Its details page has a row for each metric of each launch, and its raw
// page a column for each metric. Both become a table with a row for each launch.

namespace loopscope::inline formats {

bool IsNsightComputeCsv(std::string_view head);
void ReadNsightComputeCsv(ByteSource& bytes, TraceBuilder& builder, const Progress& progress);

}  // namespace loopscope::inline formats
