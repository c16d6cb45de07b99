#pragma once

#include <QPainter>

#include "views/timeline/scene.h"

namespace loopscope::gui {

/// Draws what lies behind a row's slices, and its title, fold arrow and pin.
void DrawHeading(QPainter& painter, const Scene& scene, const TrackRow& row);

}  // namespace loopscope::gui
