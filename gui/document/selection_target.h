#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "analysis/busy_time.h"

namespace loopscope::gui {

/// What is behind a number in a view.
struct SelectionTarget {
  SliceId slice = kNoSlice;      ///< To select, and to zoom to unless there is a span.
  std::optional<TimeSpan> span;  ///< Such as a gap or a step.
  /// Gives slices to light, in order of id. It runs in the background.
  std::function<std::vector<SliceId>()> slices;
  FrameId frame = kNoFrame;

  bool empty() const { return slice == kNoSlice && !span && !slices && frame == kNoFrame; }
};

}  // namespace loopscope::gui
