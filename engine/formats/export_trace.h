#pragma once

#include <filesystem>
#include <optional>

#include "support/progress.h"
#include "trace/combine.h"

namespace loopscope::inline formats {

enum class ExportFormat : uint8_t { kChromeJson, kCsv, kSqlite };

/// By the extension. Any other is an input error.
ExportFormat ExportFormatOf(const std::filesystem::path& path);

struct ExportOptions {
  std::optional<Region> part;
  /// Leaves out host names, user paths and environment variables.
  bool anonymise = false;
};

/// Returns how many slices, or rows of a table, it wrote.
int64_t ExportTrace(const Trace& trace, const std::filesystem::path& path,
                    const ExportOptions& options, const Progress& progress = {});

}  // namespace loopscope::inline formats
