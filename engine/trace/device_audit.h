#pragma once

#include "trace/trace.h"

// Checks that what a trace says about its devices can be true, and is complete.

namespace loopscope::inline trace {

/// Flags the device work whose duration is impossible, and notes the problem. A stream runs one
/// thing at a time. Neighbours may overlap a little, and the branches of a graph may share a
/// stream, but several later launches cannot begin and end while one piece of work still runs.
void FlagImpossibleWork(Trace& trace);

/// Finds the launches that were captured into a graph and those whose work is not in the trace,
/// and notes the problem if the recording went on long enough for that work to have run.
void AuditLaunches(Trace& trace);

}  // namespace loopscope::inline trace
