#pragma once

#include "attribution/attribution.h"
#include "support/json.h"

// What `profile` and `loops` both say of a run, beside its loops.

namespace loopscope::gui {

/// Null for a run that did not record how busy its machine was.
Json DisturbedJson(const Record& record);
/// The keys `disturbed`, `load`, `sampling` and `advice`.
Json RunJson(const Record& record, const RunInfo& run, const Attribution& times);

/// Prints a paragraph if the run is disturbed. It must come before any time.
void PrintWarning(const Record& record);
/// For the commands that read a saved run as any other trace. It goes to standard error.
void WarnOfDisturbedRuns(const Trace& trace);
void PrintAdvice(const RunInfo& run);

}  // namespace loopscope::gui
