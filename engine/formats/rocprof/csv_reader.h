#pragma once

#include <string_view>

#include "support/byte_source.h"
#include "trace/trace_builder.h"

// rocprofv3 writes a CSV file for each kind of record. Those of one process may be read into one
// builder, in any order.

namespace loopscope::inline formats {

/// Whether it is the file of dispatches, of copies, of some API's calls, or of the agents.
bool IsRocprofCsv(std::string_view head);
void ReadRocprofCsv(ByteSource& bytes, TraceBuilder& builder, const Progress& progress);

}  // namespace loopscope::inline formats
