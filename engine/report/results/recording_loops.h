#pragma once

#include "attribution/recording_times.h"
#include "report/report.h"

namespace loopscope::report {

/// The functions, loops and operators of a recording.
Report RecordingLoopsReport(const OpenedRecording& opened, const Attribution& times);

/// What there is to say of a function or a loop: its module or its text, its versions, its calls,
/// and whether it only waits.
Message RecordedNodeNotes(const OpenedRecording& opened, const Attribution& times,
                          size_t tree_node);

}  // namespace loopscope::report
