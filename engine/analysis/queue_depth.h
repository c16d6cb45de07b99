#pragma once

#include <optional>

#include "analysis/gpu_devices.h"
#include "trace/counter.h"

namespace loopscope::inline analysis {

/// Over time, how much of a device's work has been launched and has not started. Work is queued
/// from when its launch returns. There is no answer if the trace lacks the launches of over a tenth
/// of the work, since an empty queue would then be no sign of a slow host.
std::optional<Counter> QueueDepth(const Trace& trace, const GpuDevice& device);

}  // namespace loopscope::inline analysis
