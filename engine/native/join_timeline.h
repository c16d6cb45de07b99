#pragma once

#include <filesystem>

#include "record/record.h"

namespace loopscope::native {

/// When a recording began and ended, on the clock of its samples.
struct RecordedSpan {
  int64_t begin = 0;
  int64_t end = 0;
  int64_t to_wall = 0;         ///< What to add for the wall clock; or 0 if that is not known.
  bool is_from_start = false;  ///< Whether the program began with the recording.
};

/// Gives a record that has only samples its timeline, and moves the samples onto that clock. The
/// timeline has the traces that were written in `traces`, a file or a folder, during the recording.
/// Whatever keeps one from being joined becomes a note, so the samples are never lost.
void JoinTimeline(Record& record, const RecordedSpan& span,
                  const std::filesystem::path& traces = {});

}  // namespace loopscope::native
