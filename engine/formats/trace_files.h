#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <vector>

#include "support/progress.h"
#include "trace/trace_builder.h"

// Several files, and folders of them.

namespace loopscope::inline formats {

/// Reads one file after another, so that only one is in memory. A file that was named must be a
/// trace. One in a folder is left out if it is not, and the returned problems say so.
std::vector<Problem> ForEachTrace(std::span<const std::filesystem::path> paths, Detail detail,
                                  const Progress& progress,
                                  const std::function<void(Trace)>& visit);

/// All as one timeline: in order of rank, and aligned by their clocks.
Trace ReadTraceFiles(std::span<const std::filesystem::path> paths, const Progress& progress = {});

}  // namespace loopscope::inline formats
