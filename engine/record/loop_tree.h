#pragma once

#include <limits>
#include <vector>

#include "record/program_record.h"

namespace loopscope::inline record {

inline constexpr size_t kNoTreeNode = std::numeric_limits<size_t>::max();

/// A frame, or one of its loops.
struct LoopTreeNode {
  FrameId id = kNoFrame;
  size_t frame = 0;  ///< Its index in the program's frames.
  int loop = -1;     ///< Its index in that frame's loops, if it is one.
  size_t parent = kNoTreeNode;
  size_t end = 0;                 ///< The tree nodes inside it are those after it and before this.
  size_t function = kNoTreeNode;  ///< The function that it is, or is in.
  bool repeats = false;           ///< A loop, a `while` or a thread launch.
};

/// The frame tree with each loop as a node of its own, in the order of the text. A `T.grid` is a
/// frame, then a chain of loops, and then its body.
class LoopTree {
 public:
  LoopTree() = default;
  explicit LoopTree(const ProgramRecord& program);

  size_t size() const { return nodes_.size(); }
  const LoopTreeNode& operator[](size_t index) const { return nodes_[index]; }

  size_t IndexOf(FrameId id) const;
  size_t OfFrame(size_t frame) const { return of_frame_[frame]; }
  /// Where code with this origin runs. What is directly in a `for` is in its innermost loop.
  size_t OfCode(FrameId origin) const;
  bool Holds(size_t outer, size_t inner) const {
    return outer < size() && inner >= outer && inner < nodes_[outer].end;
  }

 private:
  size_t Innermost(size_t node) const;

  std::vector<LoopTreeNode> nodes_;
  std::vector<size_t> of_frame_;
};

/// "for k" for a loop, and a frame's own label.
std::string LabelOf(const ProgramRecord& program, const LoopTreeNode& node);

}  // namespace loopscope::inline record
