#pragma once

#include <filesystem>

#include "support/byte_source.h"
#include "support/progress.h"
#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// Whether `ReadTrace` would read these bytes, or could say what they are. It uses none up.
bool LooksLikeTrace(ByteSource& bytes);

/// Reads any format that docs/traces.md lists, told apart by content. Damage becomes the trace's
/// problems. What is no trace is an input error that says why.
Trace ReadTrace(ByteSource& bytes, const std::filesystem::path& path, Detail detail = Detail::kAll,
                const Progress& progress = {});
Trace ReadTraceFile(const std::filesystem::path& path, Detail detail = Detail::kAll,
                    const Progress& progress = {});

}  // namespace loopscope::inline formats
