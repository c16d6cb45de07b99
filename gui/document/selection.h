#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/busy_time.h"
#include "record/record.h"
#include "report/table.h"
#include "trace/region.h"

namespace loopscope::gui {

struct RowCell {
  report::Message title;
  report::Value value;
};

/// The cells of a row that have titles.
std::vector<RowCell> CellsOf(const report::Table& table, const report::Row& row);

/// What the user has picked, in whichever view.
struct Selection {
  /// `id` is a frame or a loop. Without a `line` it gets its first.
  static Selection OfFrame(const Record& record, FrameId id, int line = 0);
  static Selection OfSlice(const Record& record, SliceId slice);
  /// The innermost frame on a line of the source.
  static Selection OfLine(const Record& record, int line);
  /// Every slice of this name in `region`, and the frame that they have in common.
  static Selection OfName(const Record& record, const std::string& name,
                          const std::optional<Region>& region);

  /// The same frame and line in an edited program, or else the nearest frame around them.
  Selection MovedTo(const Record& before, const Record& after) const;

  bool empty() const {
    return frame == kNoFrame && slice == kNoSlice && lit.empty() && !region && row.empty() &&
           (!span || span->length() == 0);
  }

  FrameId frame = kNoFrame;
  FrameId id = kNoFrame;  ///< The frame, or one of its loops.
  SliceId slice = kNoSlice;
  int line = 0;  ///< The line to show: the frame's first, unless a line itself was picked.
  /// The slices that go with it, in order of id.
  std::vector<SliceId> lit;
  std::optional<Region> region;
  /// A stretch that is pointed out, such as a gap. Unlike a region it narrows nothing.
  std::optional<TimeSpan> span;
  int file = -1;             ///< Of a recording, the one that has the line.
  std::vector<RowCell> row;  ///< The row of a table that was chosen, if one was.
};

}  // namespace loopscope::gui
