#pragma once

#include "attribution/changes.h"
#include "report/report.h"

namespace loopscope::report {

/// The change of all the processor time that was sampled.
Change RecordingChange(const Attribution& before, const Attribution& after);

/// Adds the keys "sampled" and "loops": how the self time of each function and loop has changed.
void AddRecordingChanges(const OpenedRecording& before, const Attribution& times_before,
                         const OpenedRecording& after, const Attribution& times_after,
                         RowLimit limit, Report& report);

}  // namespace loopscope::report
