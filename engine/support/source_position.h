#pragma once

#include <compare>
#include <cstdint>

namespace loopscope::inline support {

/// A place in the user's text. Lines and columns start at 1; 0 means that there is none.
struct SourcePosition {
  int line = 0;
  int column = 0;

  friend auto operator<=>(const SourcePosition&, const SourcePosition&) = default;
};

/// Names a frame, a loop or a graph call. The builder counts them in the order that it meets
/// them, so the same program always gets the same ids.
using FrameId = int32_t;
inline constexpr FrameId kNoFrame = -1;

}  // namespace loopscope::inline support
