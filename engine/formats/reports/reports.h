#pragma once

#include <string_view>

#include "support/byte_source.h"
#include "trace/trace_builder.h"

// Reports that have durations but no start times: TVM's, and onert's summary.

namespace loopscope::inline formats {

/// Takes a report out of the top-level JSON members of the builder's source, if they are one.
bool ReadJsonReport(TraceBuilder& builder);

bool IsReportCsv(std::string_view head);
void ReadReportCsv(ByteSource& bytes, TraceBuilder& builder, const Progress& progress);

}  // namespace loopscope::inline formats
