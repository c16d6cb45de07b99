#pragma once

#include "analysis/overview.h"
#include "report/message.h"

// What a trace lacks, and how to record it with the profiler that wrote the trace.

namespace loopscope::report {

/// All that applies to this trace.
Messages RecordingAdvice(const Analysis& analysis, const Overview& overview);

Message WithoutSteps(const Analysis& analysis);
Message WithoutGpu(const Trace& trace);
/// Why replays have no operators, and what gives them.
Message WithoutCapture(const Analysis& analysis);
Message WithoutModules(const Trace& trace);
Message WithoutShapes(const Trace& trace);
Message WithoutMemory(const Trace& trace);

}  // namespace loopscope::report
