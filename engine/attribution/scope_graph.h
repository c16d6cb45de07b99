#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "attribution/attribution.h"

namespace loopscope::inline attribution {

/// A program's dataflow, with its nodes in boxes by name scope. A scope that the program leaves and
/// enters again is one box, and a scope with many members has them in runs.
class ScopeGraph {
 public:
  static constexpr size_t kRoot = 0;

  struct Box {
    std::string label;
    FrameId frame = kNoFrame;  ///< What selecting it selects.
    size_t parent = kRoot;
    std::vector<size_t> children;  ///< None for a node.
    int nodes = 0;                 ///< In it, at any depth.
    double ns = 0;                 ///< In a step.
  };
  using Edge = std::pair<size_t, size_t>;

  ScopeGraph() = default;
  ScopeGraph(const ProgramRecord& program, const Attribution& times);

  const Box& operator[](size_t box) const { return boxes_[box]; }
  size_t size() const { return boxes_.size(); }
  /// The root, and the boxes that are all that it holds.
  std::set<size_t> OpenAtFirst() const;
  /// The outermost folded box around this one, or itself.
  size_t Shown(size_t box, const std::set<size_t>& open) const;
  /// Between the boxes that are shown, each once, with the shape that flows along it. That is empty
  /// if it is not known, and ends in dots if there are several.
  std::map<Edge, std::string> Edges(const std::set<size_t>& open) const;
  /// The boxes that must be open for this one to be shown.
  std::set<size_t> Around(size_t box) const;
  /// That of a frame, of the nearest one around it, or of the first call of its kernel; or the
  /// root.
  size_t BoxOf(const ProgramRecord& program, FrameId frame) const;

 private:
  size_t Add(size_t parent, std::string label, FrameId frame);
  void Tidy(size_t box);

  std::vector<Box> boxes_{Box()};
  std::vector<std::pair<Edge, std::string>> edges_;
  std::unordered_map<FrameId, size_t> by_frame_;
};

}  // namespace loopscope::inline attribution
