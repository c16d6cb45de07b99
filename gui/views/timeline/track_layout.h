#pragma once

#include <QRect>
#include <optional>
#include <span>
#include <vector>

#include "views/timeline/track_tree.h"

namespace loopscope::gui {

/// A group's heading, or a track with its lanes.
struct TrackRow {
  const TrackNode* node = nullptr;
  int depth = 0;
  bool can_fold = false;
  bool is_folded = false;
  bool is_pinned = false;
  bool shows_load = false;  ///< Of the devices in its group.
  int top = 0;              ///< From the top of all rows.
  int height = 0;
  size_t lanes =
      0;  ///< How many are drawn. A folded track keeps its first, and thins the next few.
};

/// Which rows there are, and where. Pinned rows stay in view while the others scroll.
class TrackLayout {
 public:
  struct Input {
    const Trace& trace;
    const ShownLanes& lanes;
    const TrackTree& tree;
    const SavedView& view;
    QString filter;  ///< Any of its parts between commas must be in a track's path.
    QRect area;
    int line_height = 0;
  };
  /// From the top of the canvas.
  struct Band {
    int top = 0;
    int height = 0;
  };

  void Arrange(const Input& input);

  std::span<const TrackRow> fixed_rows() const { return std::span(rows_).first(fixed_count_); }
  /// The other rows that can be seen.
  std::span<const TrackRow> ScrolledRows() const;
  int fixed_height() const { return fixed_height_; }
  bool empty() const { return rows_.empty(); }

  int scroll() const { return scroll_; }
  int most_scroll() const;
  void ScrollTo(int scroll);
  /// Scrolls as little as it takes to show the band.
  void Reveal(Band band);

  Band BandOf(const TrackRow& row) const;
  /// A lane that is not drawn lies at the bottom of its row.
  Band LaneBand(const TrackRow& row, size_t lane) const;
  const TrackRow* RowAt(int y) const;
  std::optional<size_t> LaneAt(const TrackRow& row, int y) const;
  /// The track's own row, or that of the folded group that holds it. Null if it is filtered out.
  const TrackRow* RowOf(TrackId track) const;
  const TrackRow* RowOf(const TrackNode& node) const;
  /// A flag for each track: whether its row lies between these heights.
  std::vector<bool> TracksBetween(int y1, int y2) const;
  /// The same for all that pass the filter.
  std::vector<bool> ShownTracks() const;

 private:
  void AddRows(const Input& input, const TrackNode& node, int depth);
  void AddTrackRow(const Input& input, const TrackNode& node, int depth, bool is_pinned);
  void Push(TrackRow row);

  std::vector<TrackRow> rows_;
  std::vector<int> row_of_track_;
  std::vector<bool> passes_filter_;
  size_t fixed_count_ = 0;
  int fixed_height_ = 0;
  int lane_height_ = 0;
  int scroll_ = 0;
  QRect area_;
};

}  // namespace loopscope::gui
