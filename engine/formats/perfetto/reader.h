#pragma once

#include <string_view>

#include "support/byte_source.h"
#include "support/progress.h"
#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// Whether `head` starts with well-formed packets. The format has no mark of its own.
bool StartsWithPackets(std::string_view head);

/// Reads the track events and the GPU events of a Perfetto protobuf trace.
void ReadPerfettoTrace(ByteSource& bytes, TraceBuilder& builder, const Progress& progress);

}  // namespace loopscope::inline formats
