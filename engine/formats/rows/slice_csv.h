#pragma once

#include <functional>
#include <string_view>

#include "support/byte_source.h"
#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// A row for each slice, or if there are none, the rows of the trace's tables.
void WriteSliceCsv(const Trace& trace, const std::function<void(std::string_view)>& write,
                   const Progress& progress);

bool IsSliceCsv(std::string_view head);
void ReadSliceCsv(ByteSource& bytes, TraceBuilder& builder, const Progress& progress);

}  // namespace loopscope::inline formats
