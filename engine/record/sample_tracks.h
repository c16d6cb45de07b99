#pragma once

#include <string>

#include "record/record.h"
#include "trace/trace_builder.h"

// A recording's timeline has one slice for the whole of it, and a track for each sampled thread.
// Those tracks follow from the samples, so they are not saved.

namespace loopscope::inline record {

void AddRecordingSpan(TraceBuilder& builder, const std::string& name, int64_t begin, int64_t end);

/// Each run of samples that are charged to one loop or function becomes a slice with that frame.
void AddSampleTracks(Record& record);
Trace WithoutSampleTracks(const Trace& trace);

/// The tracks on which the joined traces have a sampled thread.
std::vector<TrackId> TracedTracksOf(const Trace& trace, const SampleTable::Thread& thread);

}  // namespace loopscope::inline record
