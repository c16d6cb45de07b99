#pragma once

#include "analysis/comparison.h"
#include "record/record.h"

namespace loopscope::inline attribution {

/// A record, with the analysis of its trace.
struct AnalysedRecord {
  const Record& record;
  const Analysis& analysis;
};

/// If both are runs of our own, calls are matched by their frames, and kernels have their loops.
/// If either is a disturbed run, nothing gets a verdict.
Comparison CompareRecords(const AnalysedRecord& before, const AnalysedRecord& after);

}  // namespace loopscope::inline attribution
