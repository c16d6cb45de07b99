#pragma once

#include <QFont>
#include <QFontMetrics>
#include <QPalette>
#include <QRect>
#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "document/document.h"
#include "views/timeline/guides.h"
#include "views/timeline/track_layout.h"

namespace loopscope::gui {

/// Between times and pixels. A double cannot hold a date in nanoseconds, so the visible range is
/// counted from the start of the trace.
struct TimeScale {
  int64_t origin = 0;
  double begin = 0;
  double end = 1;
  double left = 0;
  double width = 1;

  /// Keeps `end` above `begin`, also where a double is too coarse to tell the two apart.
  void SetRange(double first, double last) {
    begin = first;
    end = std::max(last, first + std::max(1e-3, std::abs(first) * 1e-14));
  }
  double NanosPerPixel() const { return (end - begin) / width; }
  double X(int64_t time) const {
    return left + (static_cast<double>(time - origin) - begin) / NanosPerPixel();
  }
  /// Zoomed far in, a slice is wider than a painter can handle.
  double NearX(int64_t time) const { return std::clamp(X(time), left - 10, left + width + 10); }
  int64_t TimeAt(double x) const {
    return origin + std::llround(begin + (x - left) * NanosPerPixel());
  }
};

/// Slices that stand out from the rest, on lanes of their own, so that none is lost to a longer
/// slice in the same pixel.
struct Highlight {
  Highlight(const Trace& trace, const ShownLanes& shown, std::span<const SliceId> slices);

  std::map<std::pair<TrackId, size_t>, Lane> lanes;
};

struct TimelineStyle {
  bool shows_python = true;
  bool colours_by_class = false;
};

/// All that the timeline shows, for its painters and for the mouse.
struct Scene {
  const Document& document;
  TimelineStyle style;
  /// Shared with the background work that makes a highlight.
  std::shared_ptr<const ShownLanes> lanes = std::make_shared<ShownLanes>();
  std::shared_ptr<const Guides> guides;         ///< Null until the trace is analysed.
  std::shared_ptr<const SliceClasses> classes;  ///< Null unless slices are coloured by them.
  TrackTree tree;
  TrackLayout layout;
  TimeScale scale;
  QRect area;  ///< Of the lanes: right of the headings and below the ruler.
  QPalette palette;
  QFont font;
  std::shared_ptr<const Highlight> highlight;
  std::vector<Link> launches_inside;  ///< Of the selected slice.
  SliceId hovered = kNoSlice;
  const TrackNode* hovered_heading = nullptr;
  const TrackNode* drop_target = nullptr;
  std::optional<Region> dragged_region;
  bool shows_all_flows = false;

  const Trace& trace() const { return document.trace(); }
  /// Null if it is hidden, or its track is filtered out.
  QRectF SliceRect(SliceId slice) const;
  /// The slice under a point. A hairline can be hit from a few pixels away.
  SliceId SliceAt(QPointF point) const;
  /// The part of the canvas in which a row can be seen.
  QRect ClipOf(const TrackRow& row) const;
  /// Where a heading has its pin.
  QRect PinRect(const TrackRow& row) const;
  /// The strip under the ruler that holds marks, and its lowest part, for search markers.
  QRect MarkStrip() const;
  QRect MatchStrip() const;
  size_t ruler_count() const { return guides ? guides->rulers.size() : 0; }
  /// The times, and under them the rulers. Marks lie on the last ruler, or on a line of their own.
  int TopMargin() const {
    return (1 + std::max(1, static_cast<int>(ruler_count()))) * QFontMetrics(font).height() + 4;
  }
};

/// The x of each pixel in which one of `slices` starts. They must be in order of time.
std::vector<int> StartPixels(const Trace& trace, std::span<const SliceId> slices,
                             const TimeScale& scale);

}  // namespace loopscope::gui
