#include "views/timeline/scene.h"

#include <QFontMetrics>

namespace loopscope::gui {
namespace {

constexpr int kMatchStripHeight = 8;

}  // namespace

Highlight::Highlight(const Trace& trace, const ShownLanes& shown, std::span<const SliceId> slices) {
  std::vector<std::vector<std::vector<SliceId>>> members(trace.tracks.size());
  for (const SliceId slice : slices) {
    const std::optional<size_t> lane = shown.LaneOf(slice);
    if (!lane || trace.Has(slice, slice_flag::kNoStart)) continue;
    const TrackId track = trace.slices.track[slice];
    members[track].resize(shown.Of(track).size());
    members[track][*lane].push_back(slice);
  }
  for (TrackId track = 0; track < members.size(); ++track) {
    for (size_t lane = 0; lane < members[track].size(); ++lane) {
      if (!members[track][lane].empty())
        lanes[{track, lane}] = Lane(trace, std::move(members[track][lane]));
    }
  }
}

QRectF Scene::SliceRect(SliceId slice) const {
  const Trace::Slices& slices = trace().slices;
  const TrackRow* row = layout.RowOf(slices.track[slice]);
  const std::optional<size_t> lane = lanes->LaneOf(slice);
  if (row == nullptr || !lane || trace().Has(slice, slice_flag::kNoStart)) return {};
  const TrackLayout::Band band = layout.LaneBand(*row, *lane);
  const double left = std::floor(scale.NearX(slices.start[slice]));
  return {left, static_cast<double>(band.top),
          std::max(1.0, std::floor(scale.NearX(trace().End(slice))) - left),
          static_cast<double>(band.height)};
}

SliceId Scene::SliceAt(QPointF point) const {
  constexpr double kHitSlack = 3;
  const TrackRow* row =
      area.contains(point.toPoint()) ? layout.RowAt(point.toPoint().y()) : nullptr;
  if (row == nullptr || !row->node->track) return kNoSlice;
  const std::optional<size_t> lane = layout.LaneAt(*row, point.toPoint().y());
  if (!lane) return kNoSlice;
  std::vector<Lane::Span> scratch;
  const std::span<const Lane::Span> near = lanes->Of(*row->node->track)[*lane].Visible(
      trace(), scale.TimeAt(point.x() - kHitSlack), scale.TimeAt(point.x() + kHitSlack),
      std::llround(scale.NanosPerPixel()), scratch);
  if (near.empty()) return kNoSlice;
  // Of those that cover the pixel, the one that is drawn there: the narrowest, and then the
  // longest.
  return std::ranges::min(near, {},
                          [&](const Lane::Span& span) {
                            const QRectF rect = SliceRect(span.slice);
                            return std::tuple(std::max({0.0, rect.left() - point.x(),
                                                        point.x() - rect.right() + 1}),
                                              rect.width(), span.start - span.end);
                          })
      .slice;
}

QRect Scene::ClipOf(const TrackRow& row) const {
  const QRect rows(0, area.top(), area.right() + 1, area.height());
  return row.top < layout.fixed_height() ? rows : rows.adjusted(0, layout.fixed_height(), 0, 0);
}

QRect Scene::PinRect(const TrackRow& row) const {
  const int size = QFontMetrics(font).height() + 4;
  return {area.left() - size - 2, layout.BandOf(row).top + 1, size, size};
}

QRect Scene::MarkStrip() const {
  const int height = QFontMetrics(font).height();
  return {area.left(), area.top() - height - 1, area.width(), height};
}

QRect Scene::MatchStrip() const {
  return {area.left(), area.top() - kMatchStripHeight, area.width(), kMatchStripHeight};
}

std::vector<int> StartPixels(const Trace& trace, std::span<const SliceId> slices,
                             const TimeScale& scale) {
  std::vector<int> pixels;
  for (double x = scale.left;;) {
    const int64_t from = scale.TimeAt(x);
    slices = {std::ranges::partition_point(
                  slices, [&](SliceId slice) { return trace.slices.start[slice] < from; }),
              slices.end()};
    if (slices.empty()) return pixels;
    x = std::floor(scale.NearX(trace.slices.start[slices.front()]));
    if (x >= scale.left + scale.width) return pixels;
    pixels.push_back(static_cast<int>(x++));
    slices = slices.subspan(1);
  }
}

}  // namespace loopscope::gui
