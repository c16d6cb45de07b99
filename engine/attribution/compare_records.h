#pragma once

#include "analysis/comparison.h"
#include "record/record.h"

namespace loopscope::inline attribution {

/// A record, with the analysis of its trace.
struct AnalysedRecord {
  const Record& record;
  const Analysis& analysis;
};

/// Whether ONNX Runtime's profiler timed one run, and Loopscope's timers the other. They add
/// different overheads, so a difference of profiled times is not a change in the program.
bool HaveUnlikeProfilers(const Record& before, const Record& after);
/// Whether that is so, and whole steps are compared. The runs with profiling off are then the
/// steps.
bool ComparesUnprofiledSteps(const AnalysedRecord& before, const AnalysedRecord& after);
/// Whether the times of single calls and loops can be compared. That needs the same profiler on
/// both sides, and neither run may be disturbed.
bool CanCompareParts(const Record& before, const Record& after);

/// If both are runs of our own, calls are matched by their frames, and kernels have their loops.
/// If either is a disturbed run, nothing gets a verdict. With unlike profilers, no row does.
Comparison CompareRecords(const AnalysedRecord& before, const AnalysedRecord& after);

}  // namespace loopscope::inline attribution
