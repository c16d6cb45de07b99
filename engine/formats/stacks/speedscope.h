#pragma once

#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// Takes a speedscope profile out of the top-level JSON members of the builder's source, if they
/// are one. Where it has several threads, each is the outermost frame of its own stacks.
bool ReadSpeedscope(TraceBuilder& builder, const Progress& progress);

}  // namespace loopscope::inline formats
