#pragma once

#include <string>
#include <vector>

#include "support/error.h"
#include "support/source_position.h"

namespace loopscope::inline ir {

/// What a node came from. Passes copy it, so that time and errors land on what the user wrote.
struct Origin {
  SourcePosition position;
  std::vector<FrameId> frames;

  FrameId frame() const { return frames.empty() ? kNoFrame : frames.front(); }
};

inline std::string ToString(SourcePosition position) {
  return fmt::format("line {}, column {}", position.line, position.column);
}

inline std::string ToString(const Origin& origin) {
  return fmt::format("{}; frame {}", ToString(origin.position), fmt::join(origin.frames, ", "));
}

}  // namespace loopscope::inline ir
