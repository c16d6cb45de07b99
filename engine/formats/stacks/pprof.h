#pragma once

#include <string_view>

#include "support/byte_source.h"
#include "trace/trace_builder.h"

// pprof's profile.proto, which Go, gperftools and JAX's memory profiler write.

namespace loopscope::inline formats {

bool IsPprof(std::string_view head);
/// A sample has a value of each of several types. This takes the one that pprof shows by default.
void ReadPprof(ByteSource& bytes, TraceBuilder& builder, const Progress& progress);

}  // namespace loopscope::inline formats
