#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "support/progress.h"
#include "trace/combine.h"

namespace loopscope::inline formats {

enum class ExportFormat : uint8_t { kChromeJson, kCsv, kSqlite };

/// By the extension. JSON and CSV may be followed by `.gz` or `.zst`. Any other is an input error.
ExportFormat ExportFormatOf(const std::filesystem::path& path);

/// A moment or a range that the user has marked, in the trace's time.
struct ExportedMark {
  int64_t begin = 0;
  int64_t end = 0;
  std::string note;
};

struct ExportOptions {
  std::optional<Region> part;
  /// Leaves out host names, user paths and environment variables.
  bool anonymise = false;
  /// They get a track of their own, as slices that no analysis counts.
  std::vector<ExportedMark> marks;
};

/// Returns how many slices, or rows of a table, it wrote.
int64_t ExportTrace(const Trace& trace, const std::filesystem::path& path,
                    const ExportOptions& options, const Progress& progress = {});

}  // namespace loopscope::inline formats
