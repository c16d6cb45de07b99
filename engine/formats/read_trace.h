#pragma once

#include <filesystem>

#include "support/byte_source.h"
#include "support/progress.h"
#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// Whether these bytes are a trace or an archive, or are of a kind that `ReadTrace` can name. It
/// uses none up.
bool LooksLikeTrace(ByteSource& bytes);
/// Whether they are of a format whose start can be drawn without the rest.
bool HasSlicesFromStart(ByteSource& bytes);

/// Reads one trace from one file, or from the several files in which some profilers write one.
class TraceReader {
 public:
  /// `member` is the trace's path inside the archive at `path`, if it is in one.
  TraceReader(const std::filesystem::path& path, const std::string& member, Detail detail);

  /// Reads any format that docs/traces.md lists, told apart by content. Damage becomes the trace's
  /// problems. What is no trace is an input error that says why.
  void Read(ByteSource& bytes, const std::filesystem::path& path, const Progress& progress);
  Trace Finish(const Progress& progress) &&;

 private:
  TraceBuilder builder_;
};

/// The same for a single file.
Trace ReadTrace(ByteSource& bytes, const std::filesystem::path& path, Detail detail = Detail::kAll,
                const Progress& progress = {});
Trace ReadTraceFile(const std::filesystem::path& path, Detail detail = Detail::kAll,
                    const Progress& progress = {});

}  // namespace loopscope::inline formats
