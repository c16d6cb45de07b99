#pragma once

#include "attribution/recording_times.h"
#include "record/record_file.h"
#include "report/results/run_facts.h"

// How a recording was made, what it holds, and what its figures do not cover.

namespace loopscope::report {

Message RecordingHeadline(const OpenedRecording& opened);
/// Which sampler took it, and what to change to get a better one.
Message RecordingMethod(const Recording& recording);
/// What its file gives away of the program.
Message RecordingContents(const Recording& recording, SourceText source = SourceText::kKept);
Facts RecordingFacts(const OpenedRecording& opened);
/// All that a reader must know before trusting its figures.
Messages RecordingCaveats(const OpenedRecording& opened);
/// Says that totals may be too low, if many stacks are cut short. Otherwise it is empty.
Message StackCaveat(const Attribution& times);
/// Says that much ran on other threads beside the operators, if so. It is empty for a part of a
/// recording.
Message WorkerCaveat(const Attribution& times);
/// Says which samples the times are of.
Message ChosenSamplesText(const Trace& trace, const RecordingTimes& times);

}  // namespace loopscope::report
