#pragma once

#include <QPainter>

#include "views/timeline/scene.h"

namespace loopscope::gui {

/// Draws a counter as steps. A pixel shows the highest and lowest sample in it, so no spike is
/// lost.
void DrawCounter(QPainter& painter, const Scene& scene, const Track& track, TrackLayout::Band band);

}  // namespace loopscope::gui
