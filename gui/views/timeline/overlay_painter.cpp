#include "views/timeline/overlay_painter.h"

#include <QPainterPath>

#include "document/qt_text.h"
#include "theme/theme.h"

namespace loopscope::gui {
namespace {

// More than this are a haze, and slow.
constexpr size_t kMaxArrows = 300;

void Outline(QPainter& painter, const Scene& scene, SliceId slice, double width) {
  const TrackRow* row =
      slice == kNoSlice ? nullptr : scene.layout.RowOf(scene.trace().slices.track[slice]);
  if (row == nullptr || scene.SliceRect(slice).isNull()) return;
  painter.setClipRect(scene.ClipOf(*row) & scene.area);
  painter.setPen(QPen(scene.palette.color(QPalette::Text), width, Qt::SolidLine, Qt::SquareCap,
                      Qt::MiterJoin));
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(scene.SliceRect(slice).adjusted(0, 0, -1, 0));
}

void DrawArrow(QPainter& painter, const Scene& scene, Link link, const QColor& colour) {
  constexpr double kFar = 1e5;
  constexpr double kHead = 6;
  const Trace& trace = scene.trace();
  const QRectF from = scene.SliceRect(link.from);
  const QRectF to = scene.SliceRect(link.to);
  if (from.isNull() || to.isNull()) return;
  const auto point = [&](int64_t time, const QRectF& rect) {
    return QPointF(std::clamp(scene.scale.X(time), -kFar, kFar),
                   std::clamp(rect.center().y(), -kFar, kFar));
  };
  const int64_t arrival = trace.slices.start[link.to];
  const QPointF start =
      point(std::clamp(arrival, trace.slices.start[link.from], trace.End(link.from)), from);
  const QPointF end = point(arrival, to);
  if (std::max(start.x(), end.x()) < scene.area.left() ||
      std::min(start.x(), end.x()) > scene.area.right())
    return;
  const QPointF bend(std::clamp(std::abs(end.x() - start.x()) / 2, 10.0, 120.0), 0);
  QPainterPath path(start);
  path.cubicTo(start + bend, end - bend - QPointF(kHead, 0), end - QPointF(kHead, 0));
  painter.setPen(QPen(colour, 1));
  painter.setBrush(Qt::NoBrush);
  painter.drawPath(path);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawPolygon(QList<QPointF>{end, end + QPointF(-kHead, -3.5), end + QPointF(-kHead, 3.5)});
}

// An even sample of them, if there are too many.
void DrawArrows(QPainter& painter, const Scene& scene, std::span<const Link> links,
                const QColor& colour) {
  for (size_t i = 0; i < links.size(); i += links.size() / kMaxArrows + 1)
    DrawArrow(painter, scene, links[i], colour);
}

void DrawFlows(QPainter& painter, const Scene& scene) {
  const Trace& trace = scene.trace();
  painter.setClipRect(scene.area);
  painter.setRenderHint(QPainter::Antialiasing);
  for (const Links* links : {&trace.launches, &trace.flows}) {
    if (!scene.shows_all_flows) break;
    const auto first_after = [&](double x) {
      return std::ranges::partition_point(links->all(),
                                          [&, time = scene.scale.TimeAt(x)](const Link& link) {
                                            return trace.slices.start[link.from] < time;
                                          });
    };
    DrawArrows(painter, scene, {first_after(scene.area.left()), first_after(scene.area.right())},
               theme::MutedText());
  }
  if (const SliceId slice = scene.document.selection().current().slice; slice != kNoSlice) {
    const QColor colour = scene.palette.color(QPalette::Text);
    // A step launches hundreds of kernels, whose arrows would hide the tracks and its path.
    QColor inside = colour;
    if (scene.launches_inside.size() > kMaxArrows / 10) inside.setAlpha(40);
    if (!scene.document.selection().critical_path() && !scene.document.selection().current().span)
      DrawArrows(painter, scene, scene.launches_inside, inside);
    DrawArrows(painter, scene, trace.launches.To(slice), colour);
    DrawArrows(painter, scene, trace.flows.From(slice), colour);
    DrawArrows(painter, scene, trace.flows.To(slice), colour);
  }
  painter.setRenderHint(QPainter::Antialiasing, false);
}

// A line along the tracks that hold the path, which changes track over each latency.
void DrawPath(QPainter& painter, const Scene& scene, std::span<const PathPart> parts) {
  const auto from = [&](double x) {
    return std::ranges::partition_point(
        parts,
        [time = scene.scale.TimeAt(x)](const PathPart& part) { return part.span.end < time; });
  };
  const auto first = from(scene.area.left());
  const auto last = from(scene.area.right());
  QList<QLineF> along;
  QList<QLineF> across;
  std::optional<QPointF> reached;
  for (const PathPart& part : std::span(first - (first != parts.begin() ? 1 : 0),
                                        last + std::min<std::ptrdiff_t>(2, parts.end() - last))) {
    const TrackRow* row = scene.layout.RowOf(part.track);
    if (row == nullptr || part.kind == PathKind::kLatency) continue;
    const TrackLayout::Band band = scene.layout.LaneBand(
        *row, part.kind == PathKind::kHost ? 0 : scene.lanes->LaneOf(part.slice).value_or(0));
    const double y = band.top + band.height - 2;
    const QLineF line(scene.scale.NearX(part.span.begin), y, scene.scale.NearX(part.span.end), y);
    if (reached && reached->y() == y && line.x1() - reached->x() < 1) {
      along.back().setP2(line.p2());
    } else {
      if (reached) across << QLineF(*reached, line.p1());
      along << line;
    }
    reached = line.p2();
  }
  QColor colour = theme::ErrorText();
  painter.setClipRect(scene.area);
  painter.setPen(QPen(colour, 4, Qt::SolidLine, Qt::FlatCap));
  painter.drawLines(along);
  colour.setAlpha(std::cmp_greater(across.size(), kMaxArrows / 10) ? 50 : 200);
  painter.setPen(QPen(colour, 1));
  for (qsizetype i = 0; i < across.size();
       i += across.size() / static_cast<qsizetype>(kMaxArrows) + 1)
    painter.drawLine(across[i]);
}

QRect Between(const Scene& scene, int64_t begin, int64_t end) {
  const int left = static_cast<int>(scene.scale.NearX(begin));
  return {left, scene.area.top(), std::max(1, static_cast<int>(scene.scale.NearX(end)) - left),
          scene.area.height()};
}

void DrawTag(QPainter& painter, const QRect& tag, const QString& text, const QColor& fill,
             const QColor& ink) {
  painter.fillRect(tag, fill);
  painter.setPen(ink);
  painter.drawText(tag, Qt::AlignCenter, text);
}

void DrawEdges(QPainter& painter, const QRect& range, const QColor& colour) {
  painter.fillRect(range.left(), range.top() - 3, 1, range.height() + 3, colour);
  painter.fillRect(range.right(), range.top() - 3, 1, range.height() + 3, colour);
  painter.fillRect(range.left(), range.top() - 3, range.width(), 2, colour);
}

QRect RangeTag(const Scene& scene, const Region& region) {
  const QRect range = Between(scene, region.begin, region.end);
  if (!range.intersects(scene.area)) return {};
  const QString text = DurationText(region.end - region.begin);
  QRect tag = scene.MarkStrip();
  tag.setWidth(QFontMetrics(scene.font).horizontalAdvance(text) + 12);
  tag.moveLeft(std::clamp((range & scene.area).center().x() - tag.width() / 2, scene.area.left(),
                          std::max(scene.area.left(), scene.area.right() - tag.width())));
  for (const Mark& mark : scene.document.view().marks) {
    // It gives way to a note, where the range has room.
    if (const QRect flag = MarkFlag(scene, mark);
        flag.intersects(tag) && flag.left() - tag.width() > range.left())
      tag.moveRight(flag.left() - 2);
  }
  return tag;
}

void DrawRegion(QPainter& painter, const Scene& scene, const Region& region, const QColor& colour,
                int alpha) {
  const QRect range = Between(scene, region.begin, region.end);
  if (!range.intersects(scene.area)) return;
  QColor wash = colour;
  wash.setAlpha(alpha);
  for (const std::span<const TrackRow> rows :
       {scene.layout.fixed_rows(), scene.layout.ScrolledRows()}) {
    for (const TrackRow& row : rows) {
      if (!std::ranges::any_of(row.node->Tracks(),
                               [&](TrackId track) { return region.HasTrack(track); }))
        continue;
      const TrackLayout::Band band = scene.layout.BandOf(row);
      painter.fillRect(
          QRect(range.left(), band.top, range.width(), band.height) & scene.ClipOf(row), wash);
    }
  }
  DrawEdges(painter, range, colour);
  DrawTag(painter, RangeTag(scene, region), DurationText(region.end - region.begin), colour,
          scene.palette.color(QPalette::Base));
}

QString MarkText(const Scene& scene, const Mark& mark) {
  const QFontMetrics metrics(scene.font);
  if (mark.note.empty())
    return DurationText(mark.end - (mark.end > mark.begin ? mark.begin : scene.scale.origin));
  return metrics.elidedText(ToQt(mark.note).simplified(), Qt::ElideRight,
                            40 * metrics.averageCharWidth());
}

}  // namespace

QRect MarkFlag(const Scene& scene, const Mark& mark) {
  const QRect range = Between(scene, mark.begin, mark.end) & scene.area;
  if (range.isEmpty()) return {};
  QRect flag = scene.MarkStrip();
  flag.setWidth(QFontMetrics(scene.font).horizontalAdvance(MarkText(scene, mark)) + 12);
  flag.moveLeft(std::min(range.left(), scene.area.right() + 1 - flag.width()));
  return flag;
}

QList<QRect> TagsOnRuler(const Scene& scene) {
  const Selection& selection = scene.document.selection().current();
  QList<QRect> tags;
  for (const Mark& mark : scene.document.view().marks) tags << MarkFlag(scene, mark);
  if (selection.span) tags << RangeTag(scene, {selection.span->begin, selection.span->end});
  if (const std::optional<Region>& region =
          scene.dragged_region ? scene.dragged_region : selection.region)
    tags << RangeTag(scene, *region);
  return tags;
}

void DrawOverlays(QPainter& painter, const Scene& scene) {
  const Selection& selection = scene.document.selection().current();
  Outline(painter, scene, scene.hovered, 1);
  Outline(painter, scene, selection.slice, 2);
  DrawFlows(painter, scene);
  if (const auto& path = scene.document.selection().critical_path())
    DrawPath(painter, scene, path->parts);

  painter.setClipRect(scene.area.left(), 0, scene.area.width(), scene.area.bottom() + 1);
  for (const int x : StartPixels(scene.trace(), *scene.document.search().matches(), scene.scale))
    painter.fillRect(x, scene.MatchStrip().top(), 2, scene.MatchStrip().height(),
                     theme::MatchColour());
  for (const Mark& mark : scene.document.view().marks) {
    const QRect flag = MarkFlag(scene, mark);
    if (flag.isEmpty()) continue;
    const QColor colour = mark.is_kept ? theme::MarkColour() : theme::MutedText();
    DrawEdges(painter, Between(scene, mark.begin, mark.end), colour);
    DrawTag(painter, flag, MarkText(scene, mark), colour, scene.palette.color(QPalette::Base));
  }
  if (selection.span)
    DrawRegion(painter, scene, {selection.span->begin, selection.span->end},
               scene.palette.color(QPalette::Text), 12);
  if (const std::optional<Region>& region =
          scene.dragged_region ? scene.dragged_region : selection.region)
    DrawRegion(painter, scene, *region, scene.palette.color(QPalette::Link), 48);
}

}  // namespace loopscope::gui
