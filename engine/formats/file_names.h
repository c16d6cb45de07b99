#pragma once

#include <filesystem>
#include <optional>
#include <string>

// What the names of files say about how they belong together.

namespace loopscope::inline formats {

/// One of several forms in which a profiler writes the same recording. Only one may be read.
struct RecordingForm {
  std::string recording;  ///< The same for all its forms.
  int preference = 0;     ///< The least is best. The files of one form have the same.
};
std::optional<RecordingForm> FormOf(const std::filesystem::path& file);

/// What the files that together make one trace have in common, as rocprofv3's CSV files do.
std::optional<std::string> FileSetOf(const std::filesystem::path& file);

/// Whether any part of the path is hidden, or is what macOS adds to an archive.
bool IsHiddenPath(const std::filesystem::path& path);

}  // namespace loopscope::inline formats
