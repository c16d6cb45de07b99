#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "support/byte_source.h"
#include "support/progress.h"
#include "trace/trace_builder.h"

// Several files, and folders and archives of them.

namespace loopscope::inline formats {

/// Reads one trace after another, so that only one is in memory. A file that was named must be a
/// trace. One in a folder or an archive is left out if it is not, and the returned problems say so.
std::vector<Problem> ForEachTrace(std::span<const std::filesystem::path> paths, Detail detail,
                                  const Progress& progress,
                                  const std::function<void(Trace)>& visit);

/// All as one timeline: in order of rank, and aligned by their clocks.
Trace ReadTraceFiles(std::span<const std::filesystem::path> paths, const Progress& progress = {});
/// The same for a file that is open already, and is one trace or an archive of them.
Trace ReadTraceOrArchive(ByteSource& bytes, const std::filesystem::path& path,
                         const Progress& progress = {});

/// The slices in the first bytes of a file, or of a folder's first file. It is nothing for a pipe,
/// which a look would use up, and for a format that must be read whole.
std::optional<Trace> ReadStartOfTrace(const std::filesystem::path& path, int64_t most_bytes,
                                      const Progress& progress = {});

/// Whether it is a folder or an archive. A pipe is not looked into.
bool HoldsSeveralFiles(const std::filesystem::path& path);

}  // namespace loopscope::inline formats
