#pragma once

#include <vector>

#include "record/record.h"

namespace loopscope::inline attribution {

/// For each sample of a recording, the innermost operator or annotation of the joined trace that it
/// ran for, or `kNoSlice`. That is the one on its own thread, or for a worker of a thread pool, the
/// one on the thread that gave it work.
std::vector<SliceId> OperatorsOfSamples(const OpenedRecording& opened);

/// The calls that are like this one, in order: those with its name and the same inputs.
std::vector<SliceId> CallsLike(const Trace& trace, SliceId call);

}  // namespace loopscope::inline attribution
