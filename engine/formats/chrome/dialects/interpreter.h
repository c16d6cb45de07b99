#pragma once

#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// Finishes a trace from one source, with the meaning that the dialects give its events.
Trace FinishWithDialects(TraceBuilder&& builder, const Progress& progress = {});

}  // namespace loopscope::inline formats
