#pragma once

#include <vector>

#include "record/record.h"

namespace loopscope::inline attribution {

struct SampleOperators {
  explicit SampleOperators(const OpenedRecording& opened);

  /// For each sample, the innermost operator or annotation of the joined trace that it ran for, or
  /// `kNoSlice`. That is the one on its own thread, or for a worker of a thread pool, the one on
  /// the thread that gave it work.
  std::vector<SliceId> calls;
  /// The work that other threads did while an operator ran, and that is not taken to be for it.
  double unassigned_ns = 0;
};

/// The calls that are like this one, in order: those with its name and the same inputs.
std::vector<SliceId> CallsLike(const Trace& trace, SliceId call);

}  // namespace loopscope::inline attribution
