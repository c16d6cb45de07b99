#pragma once

#include <QString>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "trace/trace.h"

namespace loopscope::gui {

/// A moment or a range that the user has marked, in the trace's time.
struct Mark {
  int64_t begin = 0;
  int64_t end = 0;
  std::string note;
  bool is_kept = true;  ///< One that is not gives way to the next, and is not saved.

  bool operator==(const Mark&) const = default;
};

/// What the user has done to a trace's timeline. It is kept among the user's data, by the content
/// of the files, which stay untouched and may move. docs/window.md has the format.
struct SavedView {
  /// Where the view of these files is kept. Empty if they have no lasting content, as a pipe.
  static QString PathFor(const std::vector<Source>& sources);
  /// A missing file is an empty view, and one that cannot be read is an input error.
  static SavedView Load(const QString& path);
  /// Other windows may have the same trace open, and may have saved since this one read. So only
  /// what differs from `before` is written over what the file holds now. This takes on their marks.
  void SaveChangesSince(const SavedView& before, const QString& path);

  std::vector<Mark> marks;
  // Tracks and their groups are named by keys, which the timeline makes.
  std::vector<std::string> pinned;
  std::map<std::string, bool> folded;
  std::map<std::string, std::vector<std::string>> order;  ///< Of a group's members.
  std::vector<int64_t> offsets;                           ///< Of each file.
};

}  // namespace loopscope::gui
