#pragma once

#include <string_view>

#include "support/byte_source.h"
#include "trace/trace_builder.h"

// What `rocprofv3 --output-format json` writes.

namespace loopscope::inline formats {

bool IsRocprofJson(std::string_view head);
void ReadRocprofJson(ByteSource& bytes, TraceBuilder& builder, const Progress& progress);

}  // namespace loopscope::inline formats
