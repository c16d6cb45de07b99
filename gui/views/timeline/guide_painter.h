#pragma once

#include <QPainter>

#include "views/timeline/scene.h"

namespace loopscope::gui {

/// Draws the rulers of steps and phases, under the times.
void DrawRulers(QPainter& painter, const Scene& scene);
/// The step or phase under a point, or null.
const Guides::Stretch* StretchAt(const Scene& scene, QPoint point);

/// Draws how busy the devices of a group are as an area, and their queue's depth as a line. Several
/// devices have the mean of the one and the sum of the other.
void DrawLoad(QPainter& painter, const Scene& scene, const TrackRow& row);
/// The same figures at one x, for a tooltip. It is empty if the row shows no load.
QString LoadText(const Scene& scene, const TrackRow& row, int x);

}  // namespace loopscope::gui
