#include "views/timeline/guide_painter.h"

#include <QCoreApplication>

#include "charts/parts.h"
#include "document/qt_text.h"
#include "theme/theme.h"
#include "views/timeline/overlay_painter.h"

namespace loopscope::gui {
namespace {

constexpr int kLoadColumn = 3;  // Pixels.

struct LoadWords {
  Q_DECLARE_TR_FUNCTIONS(Timeline)
};

// Of some devices in one column of pixels.
struct LoadSample {
  TimeSplit split;
  std::optional<double> queued;  // The most at any moment. Nothing if a device's is not known.
};

std::vector<const Guides::Load*> LoadsOf(const Scene& scene, const TrackRow& row) {
  std::vector<const Guides::Load*> loads;
  if (!scene.guides || !row.shows_load) return loads;
  for (const Guides::Load& load : scene.guides->loads) {
    if (row.node->process ? *row.node->process == load.process
                          : row.node->source == scene.trace().processes[load.process].source)
      loads.push_back(&load);
  }
  return loads;
}

LoadSample SampleLoad(const Scene& scene, std::span<const Guides::Load* const> loads, int x) {
  const int64_t begin = scene.scale.TimeAt(x);
  const TimeSpan window{begin, std::max(begin + 1, scene.scale.TimeAt(x + kLoadColumn))};
  LoadSample sample{.queued = 0};
  for (const Guides::Load* load : loads) {
    sample.split += load->device->busy.Split(window);
    const std::optional<Counter>& depth = load->queue_depth;
    if (!depth) sample.queued.reset();
    if (!depth || !sample.queued || depth->CountUntil(window.end) == 0) continue;
    *sample.queued += depth->During(window.begin, window.end).max;
  }
  return sample;
}

QRect RulerRect(const Scene& scene, size_t ruler) {
  const QRect last = scene.MarkStrip();
  return last.translated(0, -last.height() * static_cast<int>(scene.ruler_count() - 1 - ruler));
}

QColor StretchColour(const Scene& scene, const Guides::Stretch& stretch) {
  const QColor base = scene.palette.color(QPalette::Base);
  if (stretch.purpose != Purpose::kStep) {
    constexpr std::array kHues{150, 265, 45, 190};  // Forward, backward, optimizer and loading.
    const int phase = static_cast<int>(stretch.purpose) - static_cast<int>(Purpose::kForward);
    return theme::Blend(base, QColor::fromHsl(kHues.at(phase), 150, 128), 0.32);
  }
  return theme::Blend(base, stretch.is_steady ? PartColour(0) : theme::MutedText(), 0.25);
}

// A label is shown in whole parts, so that its number is never cut.
QString FittingParts(const QFontMetrics& metrics, QString label, int width) {
  while (metrics.horizontalAdvance(label) > width && !label.isEmpty())
    label.truncate(std::max<qsizetype>(0, label.lastIndexOf(QStringLiteral(" · "))));
  return label;
}

// The wider side of the box, wherever a tag lies on it.
QRect Uncovered(QRect box, const QList<QRect>& tags) {
  for (const QRect& tag : tags) {
    if (!tag.intersects(box)) continue;
    if (tag.left() - box.left() > box.right() - tag.right()) {
      box.setRight(tag.left() - 1);
    } else {
      box.setLeft(std::min(tag.right(), box.right()) + 1);
    }
  }
  return box;
}

void DrawRuler(QPainter& painter, const Scene& scene, std::span<const Guides::Stretch> stretches,
               const QRect& line) {
  const QList<QRect> tags = TagsOnRuler(scene);
  const auto skip_until = [&](int x) {
    stretches = {std::ranges::partition_point(stretches,
                                              [time = scene.scale.TimeAt(x)](const auto& one) {
                                                return one.span.end < time;
                                              }),
                 stretches.end()};
  };
  painter.setPen(scene.palette.color(QPalette::Text));
  for (skip_until(line.left()); !stretches.empty();) {
    const Guides::Stretch& stretch = stretches.front();
    const int left = std::max(line.left(), static_cast<int>(scene.scale.NearX(stretch.span.begin)));
    if (left > line.right()) return;
    const int right = static_cast<int>(scene.scale.NearX(stretch.span.end));
    const QRect box =
        QRect(left, line.top(), std::max(1, right - left - 1), line.height() - 1) & line;
    painter.fillRect(box, StretchColour(scene, stretch));
    if (const QRect room = Uncovered(box, tags); room.width() > line.height())
      painter.drawText(room, Qt::AlignCenter | Qt::TextDontClip,
                       FittingParts(painter.fontMetrics(), stretch.label, room.width() - 4));
    stretches = stretches.subspan(1);
    skip_until(right + 1);  // Of many in one pixel, one is enough.
  }
}

}  // namespace

void DrawRulers(QPainter& painter, const Scene& scene) {
  for (size_t index = 0; index < scene.ruler_count(); ++index) {
    const std::vector<Guides::Stretch>& ruler = scene.guides->rulers[index];
    const QRect line = RulerRect(scene, index);
    painter.fillRect(line, scene.palette.base());
    DrawRuler(painter, scene, ruler, line);
    QString title =
        ruler[0].purpose == Purpose::kStep ? LoadWords::tr("Steps") : LoadWords::tr("Phases");
    if (scene.guides->is_in_device_time) title = LoadWords::tr("%1 on the GPU").arg(title);
    if (!scene.guides->ruler_rank.isEmpty())
      title = LoadWords::tr("%1 of %2", "steps of a rank").arg(title, scene.guides->ruler_rank);
    const QRect room(4, line.top(), line.left() - 10, line.height());
    painter.setPen(theme::MutedText());
    painter.drawText(room, Qt::AlignRight,
                     painter.fontMetrics().elidedText(title, Qt::ElideMiddle, room.width()));
  }
}

const Guides::Stretch* StretchAt(const Scene& scene, QPoint point) {
  for (size_t index = 0; index < scene.ruler_count(); ++index) {
    if (RulerRect(scene, index).contains(point))
      return StretchAt(scene.guides->rulers[index], scene.scale.TimeAt(point.x()));
  }
  return nullptr;
}

void DrawLoad(QPainter& painter, const Scene& scene, const TrackRow& row) {
  const std::vector<const Guides::Load*> loads = LoadsOf(scene, row);
  if (loads.empty()) return;
  const TrackLayout::Band band = scene.layout.LaneBand(row, 0);
  const int bottom = band.top + band.height;
  const QColor base = scene.palette.color(QPalette::Base);
  QPolygonF queue;
  double deepest = 0;
  for (int x = scene.area.left(); x <= scene.area.right(); x += kLoadColumn) {
    const LoadSample sample = SampleLoad(scene, loads, x);
    const double scale = band.height / static_cast<double>(sample.split.total_ns());
    int64_t below = 0;
    for (size_t part = 0; part + 1 < sample.split.parts().size(); ++part) {
      const int from = qRound(static_cast<double>(below) * scale);
      below += sample.split.parts()[part];
      const int to = qRound(static_cast<double>(below) * scale);
      if (to > from)
        painter.fillRect(x, bottom - to, kLoadColumn, to - from,
                         theme::Blend(base, PartColour(part), 0.55));
    }
    if (!sample.queued) continue;
    queue << QPointF(x, *sample.queued) << QPointF(x + kLoadColumn, *sample.queued);
    deepest = std::max(deepest, *sample.queued);
  }
  // A queue of one or two must not look as deep as one of hundreds.
  constexpr double kLeastTop = 4;
  for (QPointF& point : queue)
    point.setY(
        std::round(bottom - 1 - (band.height - 2) * point.y() / std::max(deepest, kLeastTop)));
  painter.setPen(scene.palette.color(QPalette::Text));
  painter.drawPolyline(queue);

  const int line = painter.fontMetrics().height();
  if (band.height < 2 * line - 4) return;
  const QString legend = queue.empty()
                             ? LoadWords::tr("busy")
                             : LoadWords::tr("busy  ― queue, up to %L1").arg(qRound64(deepest));
  const int left = scene.area.left() - 6 - painter.fontMetrics().horizontalAdvance(legend);
  if (left < line) return;
  painter.setClipRect(scene.ClipOf(row));
  painter.fillRect(left - line + 2, bottom - line + 4, line - 6, line - 6,
                   theme::Blend(base, PartColour(0), 0.55));
  painter.setPen(theme::MutedText());
  painter.drawText(left, bottom - painter.fontMetrics().descent() + 1, legend);
}

QString LoadText(const Scene& scene, const TrackRow& row, int x) {
  const std::vector<const Guides::Load*> loads = LoadsOf(scene, row);
  if (loads.empty()) return {};
  const LoadSample sample = SampleLoad(scene, loads, x - (x - scene.area.left()) % kLoadColumn);
  const QString busy = ShareText(static_cast<double>(sample.split.busy_ns()) /
                                 static_cast<double>(sample.split.total_ns()));
  return (loads.size() == 1
              ? LoadWords::tr("Busy for %1 of the time here").arg(busy)
              : LoadWords::tr("Busy for %1 of the time here, as the mean of %2 devices")
                    .arg(busy, QString::number(loads.size()))) +
         u'\n' +
         (sample.queued ? LoadWords::tr("Launched and not yet started: up to %L1")
                              .arg(qRound64(*sample.queued))
                        : LoadWords::tr("The queue is not known, since the trace lacks launches"));
}

}  // namespace loopscope::gui
