#pragma once

#include <cstdint>
#include <vector>

#include "platform/sampler.h"
#include "record/record.h"

// What a run needs to know before it samples its threads.

namespace loopscope::inline profiler {

/// The system's id of each of the pool's threads, by worker.
std::vector<platform::ThreadId> PoolThreadIds();

/// The kind of sampler that `info.settings` ask for, or a timer where perf events are denied. It
/// says in `info` which it is.
std::unique_ptr<platform::Sampler> MakeSampler(std::span<const platform::ThreadId> threads,
                                               platform::SampleSink& sink, RunInfo& info);

/// The nanoseconds that one sample takes from a thread: a few thousand, or in a virtual machine
/// tens of thousands. It changes the sampler's period.
int64_t MeasureSampleCost(platform::Sampler& sampler);

}  // namespace loopscope::inline profiler
