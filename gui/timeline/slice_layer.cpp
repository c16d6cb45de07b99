#include "timeline/slice_layer.h"

#include <algorithm>
#include <cmath>

#include "document/qt_text.h"
#include "theme/item_views.h"
#include "theme/theme.h"

namespace loopscope {
namespace {

constexpr double kLanePadding = 6;
constexpr double kHitSlack = 3;
constexpr double kLabelPadding = 4;

}  // namespace

void SliceLayer::Reset() {
  first_row_ = {0};
  for (const Track& track : document_.record().trace.tracks)
    first_row_.push_back(first_row_.back() + track.lanes.size());
  scroll_ = 0;
  hovered_ = kNoSlice;
}

// Lanes grow to two lines of text when there is room.
double SliceLayer::LaneHeight() const {
  const double line = mParentPlot->fontMetrics().height();
  const double share = (mParentPlot->axisRect()->height() - 2 * kLanePadding) /
                       static_cast<double>(std::max<size_t>(first_row_.back(), 1));
  return std::floor(std::clamp(share, line + 6, 2 * line + 14));
}

double SliceLayer::HiddenHeight() const {
  return std::max(0.0, static_cast<double>(first_row_.back()) * LaneHeight() + 2 * kLanePadding -
                           mParentPlot->axisRect()->height());
}

void SliceLayer::ScrollBy(double pixels) {
  scroll_ = std::clamp(scroll_ + pixels, 0.0, HiddenHeight());
}

double SliceLayer::LaneTop(size_t track, size_t lane) const {
  return mParentPlot->axisRect()->top() + kLanePadding +
         static_cast<double>(first_row_[track] + lane) * LaneHeight() -
         std::min(scroll_, HiddenHeight());
}

int64_t SliceLayer::TimeAt(double x) const {
  return std::llround(mParentPlot->xAxis2->pixelToCoord(x));
}

QRectF SliceLayer::SliceRect(SliceId slice) const {
  const Trace& trace = document_.record().trace;
  // Zoomed far in, a slice is wider than a painter can handle.
  const auto pixel = [this](int64_t time) {
    return std::round(std::clamp(mParentPlot->xAxis2->coordToPixel(static_cast<double>(time)),
                                 -10.0, mParentPlot->width() + 10.0));
  };
  const double left = pixel(trace.slices.start[slice]);
  return {left, LaneTop(trace.slices.track[slice], trace.slices.lane[slice]),
          std::max(1.0, pixel(trace.End(slice)) - left), LaneHeight() - 2};
}

SliceId SliceLayer::SliceAt(QPointF point) const {
  const Trace& trace = document_.record().trace;
  if (!mParentPlot->axisRect()->rect().contains(point.toPoint())) return kNoSlice;
  for (size_t track = 0; track < trace.tracks.size(); ++track) {
    const double lane = std::floor((point.y() - LaneTop(track, 0)) / LaneHeight());
    if (lane < 0 || lane >= static_cast<double>(trace.tracks[track].lanes.size())) continue;
    const auto near =
        trace.Overlapping(trace.tracks[track].lanes[static_cast<size_t>(lane)],
                          TimeAt(point.x() - kHitSlack), TimeAt(point.x() + kHitSlack));
    if (near.empty()) break;
    // Of those that cover the pixel, the narrowest: a wide neighbour is easy to hit elsewhere.
    return std::ranges::min(near, {}, [&](SliceId slice) {
      const QRectF rect = SliceRect(slice);
      return std::pair(std::max({0.0, rect.left() - point.x(), point.x() - rect.right() + 1}),
                       rect.width());
    });
  }
  return kNoSlice;
}

QColor SliceLayer::Fill(SliceId slice, bool dimmed) const {
  const Trace& trace = document_.record().trace;
  const QColor base = mParentPlot->palette().color(QPalette::Base);
  // What was not timed call by call stays grey.
  const QColor colour = IsInStep(trace, slice) ? theme::NameColour(trace.Name(slice))
                                               : QColor(theme::IsDark() ? 0x9AA0A8U : 0xD3D6DBU);
  // Someone who clicks from slice to slice still needs to see the others well.
  const double fade = document_.selection().slice == kNoSlice ? 0.72 : 0.3;
  return dimmed ? theme::Blend(colour, base, fade) : colour;
}

void SliceLayer::DrawSlice(QPainter& painter, SliceId slice, bool dimmed) const {
  const Trace& trace = document_.record().trace;
  QRectF rect = SliceRect(slice);
  if (rect.width() > 3) rect.adjust(0, 0, -1, 0);  // A gap sets it off from its neighbour.
  painter.fillRect(rect, Fill(slice, dimmed));

  const QFontMetrics metrics = painter.fontMetrics();
  const QRectF room = rect.intersected(mParentPlot->axisRect()->rect())
                          .adjusted(kLabelPadding, 0, -kLabelPadding, 0);
  const int width = static_cast<int>(room.width());
  if (width < 3 * metrics.averageCharWidth()) return;
  QString label = metrics.elidedText(ToQt(trace.Name(slice)).simplified(), Qt::ElideRight, width);
  const QString duration = DurationText(trace.slices.duration[slice]);
  if (room.height() >= 2 * metrics.height() && metrics.horizontalAdvance(duration) <= width)
    label += u'\n' + duration;
  painter.setPen(dimmed && document_.selection().slice == kNoSlice ? theme::MutedText()
                                                                   : QColor(0x16181CU));
  painter.drawText(room, Qt::AlignCenter, label);
}

void SliceLayer::DrawLane(QPainter& painter, const Lane& lane) const {
  const Trace& trace = document_.record().trace;
  const Selection& selection = document_.selection();
  const QRect area = mParentPlot->axisRect()->rect();
  const int64_t begin = TimeAt(area.left());
  const int64_t end = TimeAt(area.right() + 1);
  const int64_t pixel = (end - begin) / std::max(area.width(), 1);
  Lane lit;
  for (const SliceId slice : trace.Overlapping(lane, begin, end)) {
    if (slice == selection.slice || std::ranges::binary_search(selection.lit, slice))
      lit.push_back(slice);
  }
  for (const SliceId slice : trace.Visible(lane, begin, end, pixel))
    DrawSlice(painter, slice, !selection.lit.empty());
  // Drawn apart and last, so that a lit slice is never lost to a longer one in the same pixel.
  for (const SliceId slice : trace.Visible(lit, begin, end, pixel))
    DrawSlice(painter, slice, false);
}

void SliceLayer::Outline(QPainter& painter, SliceId slice, double width) const {
  if (slice == kNoSlice) return;
  painter.setPen(QPen(mParentPlot->palette().color(QPalette::Text), width, Qt::SolidLine,
                      Qt::SquareCap, Qt::MiterJoin));
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(SliceRect(slice).adjusted(0, 0, -1, 0));
}

void SliceLayer::draw(QCPPainter* painter) {
  const Trace& trace = document_.record().trace;
  if (trace.size() == 0) {
    return theme::DrawHint(*painter, mParentPlot->rect(),
                           document_.can_run()
                               ? tr("Press Run (F5) to compile the program and time each call.")
                               : tr("Open a program and run it to fill the timeline."));
  }
  const QRect area = mParentPlot->axisRect()->rect();
  painter->setFont(mParentPlot->font());
  for (size_t track = 0; track < trace.tracks.size(); ++track) {
    painter->setClipRect(0, area.top(), area.left(), area.height());
    painter->setPen(mParentPlot->palette().color(QPalette::Text));
    const QRectF header(8, LaneTop(track, 0), area.left() - 12, LaneHeight());
    painter->drawText(
        header, Qt::AlignVCenter,
        painter->fontMetrics().elidedText(ToQt(trace.tracks[track].name), Qt::ElideRight,
                                          static_cast<int>(header.width())));
    painter->setClipRect(area);
    for (size_t lane = 0; lane < trace.tracks[track].lanes.size(); ++lane) {
      const double top = LaneTop(track, lane);
      if (top < area.bottom() && top + LaneHeight() > area.top())
        DrawLane(*painter, trace.tracks[track].lanes[lane]);
    }
  }
  Outline(*painter, hovered_, 1);
  Outline(*painter, document_.selection().slice, 2);
}

}  // namespace loopscope

#include "moc_slice_layer.cpp"
