#pragma once

#include <string_view>

#include "support/byte_source.h"
#include "trace/trace_builder.h"

// What `trtexec --exportProfile` writes: the mean time of each layer of a TensorRT engine.

namespace loopscope::inline formats {

bool IsTrtexecProfile(std::string_view head);
void ReadTrtexecProfile(ByteSource& bytes, TraceBuilder& builder, const Progress& progress);

}  // namespace loopscope::inline formats
