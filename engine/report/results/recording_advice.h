#pragma once

#include "analysis/overview.h"
#include "report/message.h"

// What a trace lacks, and how to record it with the profiler that wrote the trace.

namespace loopscope::report {

/// The profilers whose users get advice in their own terms.
enum class Producer : uint8_t { kPyTorch, kNsight, kOnnxRuntime, kLoopscope, kXla, kOther };

Producer ProducerOf(const Trace& trace);

/// All that applies to this trace.
Messages RecordingAdvice(const Analysis& analysis, const Overview& overview);

/// Empty unless this is a run of our own on a GPU, with kernels that are too short for its timers.
Message TimersCaveat(const Trace& trace);

Message WithoutSteps(const Analysis& analysis);
Message WithoutGpu(const Trace& trace);
/// Why replays have no operators, and what gives them.
Message WithoutCapture(const Analysis& analysis);
Message WithoutModules(const Trace& trace);
Message WithoutShapes(const Trace& trace);
Message WithoutMemory(const Trace& trace);

}  // namespace loopscope::report
