#include "views/timeline/counter_painter.h"

#include "document/qt_text.h"
#include "theme/theme.h"

namespace loopscope::gui {

void DrawCounter(QPainter& painter, const Scene& scene, const Track& track,
                 TrackLayout::Band band) {
  if (!track.counter) return;
  const Counter& counter = *track.counter;
  const Counter::Extremes all = counter.Between(0, counter.samples().size());
  // Halves, because the difference of two finite numbers need not be finite.
  const double floor = std::min(all.min, 0.0) / 2;
  const double range = std::max(all.max, 0.0) / 2 - floor;
  const auto y_of = [&](double value) {
    return band.top +
           qRound((band.height - 1) * (1 - (range > 0 ? (value / 2 - floor) / range : 0)));
  };
  const QColor fill =
      theme::Blend(theme::NameColour(track.name), scene.palette.color(QPalette::Base), 0.45);
  const QColor line = theme::NameColour(track.name).darker(theme::IsDark() ? 100 : 170);
  const int zero = y_of(0);
  const int after =
      std::min(scene.area.right(), static_cast<int>(scene.scale.NearX(scene.trace().end_time))) + 1;

  size_t before = counter.CountUntil(scene.scale.TimeAt(scene.area.left()));
  for (int x = scene.area.left(), next = 0; x < after; x = next) {
    const size_t until = counter.CountUntil(scene.scale.TimeAt(x + 1));
    next = x + 1;
    // Between samples the value holds, and is drawn in one piece.
    if (until == before) {
      next = until == counter.samples().size()
                 ? after
                 : std::clamp(static_cast<int>(scene.scale.NearX(counter.samples()[until].time)),
                              next, after);
    }
    if (until == 0) continue;
    const Counter::Extremes here = counter.Between(std::max<size_t>(before, 1) - 1, until);
    const int top = y_of(here.max);
    const int bottom = y_of(here.min);
    painter.fillRect(x, std::min(top, zero), next - x,
                     std::max(bottom, zero) - std::min(top, zero) + 1, fill);
    painter.fillRect(x, top, next - x, bottom - top + 1, line);
    before = until;
  }
  painter.setPen(theme::MutedText());
  painter.drawText(QRect(scene.area.left() + 4, band.top, scene.area.width(), band.height),
                   Qt::AlignTop, CounterText(track.name, all.max));
}

}  // namespace loopscope::gui
