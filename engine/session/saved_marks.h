#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "formats/export_trace.h"
#include "support/json.h"

// The window keeps what a user has done to a timeline among the user's data, by the content of the
// files, which stay untouched and may move. docs/window.md has the format.

namespace loopscope::session {

inline constexpr int kSavedViewVersion = 1;

/// Where the view of these files is kept. Empty if they have no lasting content, as a pipe.
std::filesystem::path SavedViewPath(const std::vector<Source>& sources);

/// The part of a saved view that is not only about how the window looks.
struct SavedMarks {
  std::vector<ExportedMark> marks;
  std::vector<int64_t> offsets;  ///< Of each file. The marks were made with the files so moved.
};

/// Reads the file at `path`, and lets `read_more` take its other members. A missing file has no
/// marks, and one that cannot be read is an input error.
SavedMarks ReadSavedMarks(const std::filesystem::path& path,
                          const std::function<void(const Json&)>& read_more = nullptr);

}  // namespace loopscope::session
