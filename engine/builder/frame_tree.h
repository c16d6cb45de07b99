#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ir/expr.h"

namespace loopscope::inline builder {

struct RecordedLoop {
  FrameId id = kNoFrame;
  std::string var;
  PrimExpr extent;
  std::string kind;
};

/// A frame that was entered, or a leaf: a graph call, a constant or something unknown.
struct RecordedNode {
  FrameId id = kNoFrame;
  FrameId parent = kNoFrame;
  ObjectRef object;
  std::string label;
  SourcePosition position;
  int end_line = 0;
};

struct BuilderEvent {
  enum class Kind : uint8_t { kEnter, kExit, kCallback };
  Kind kind;
  FrameId frame;
};

/// What a builder did. Nodes are in order of id, which puts each parent before its children.
struct FrameTree {
  std::vector<RecordedNode> nodes;
  std::vector<BuilderEvent> events;
};

}  // namespace loopscope::inline builder
