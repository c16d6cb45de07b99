#pragma once

#include "support/byte_source.h"
#include "support/progress.h"
#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// Streams a JSON file through all cores, damaged or not. Its events go to `builder`, and its other
/// top-level members to the metadata of the builder's source. Returns whether it is a Chrome trace:
/// an array of events, an object with `traceEvents`, or an event a line.
bool ReadChromeTrace(ByteSource& bytes, TraceBuilder& builder, const Progress& progress);

}  // namespace loopscope::inline formats
