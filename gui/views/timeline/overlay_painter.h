#pragma once

#include <QPainter>

#include "views/timeline/scene.h"

namespace loopscope::gui {

/// Draws what lies over the slices: outlines, flow arrows, the critical path, the range, marks and
/// search markers.
void DrawOverlays(QPainter& painter, const Scene& scene);

/// The flag of a mark, in the ruler.
QRect MarkFlag(const Scene& scene, const Mark& mark);
/// All the flags of marks, and the tags that give the lengths of ranges.
QList<QRect> TagsOnRuler(const Scene& scene);

}  // namespace loopscope::gui
