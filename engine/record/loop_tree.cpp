#include "record/loop_tree.h"

#include <algorithm>

namespace loopscope::inline record {

LoopTree::LoopTree(const ProgramRecord& program) {
  for (size_t frame = 0; frame < program.frames.size(); ++frame) {
    const FrameRecord& record = program.frames[frame];
    const size_t parent = OfCode(record.parent);
    const bool is_function = record.is_function();
    const size_t function =
        is_function ? size() : (parent != kNoTreeNode ? nodes_[parent].function : kNoTreeNode);
    of_frame_.push_back(size());
    const bool repeats =
        record.kind() == FrameKind::kWhile || record.kind() == FrameKind::kThreadLaunch;
    nodes_.push_back({.id = record.id,
                      .frame = frame,
                      .parent = parent,
                      .function = function,
                      .repeats = repeats});
    for (int loop = 0; loop < std::ssize(record.loops); ++loop) {
      nodes_.push_back({.id = record.loops[loop].id,
                        .frame = frame,
                        .loop = loop,
                        .parent = size() - 1,
                        .function = function,
                        .repeats = true});
    }
  }
  for (size_t i = size(); i-- > 0;) {
    LoopTreeNode& node = nodes_[i];
    node.end = std::max(node.end, i + 1);
    if (node.parent != kNoTreeNode)
      nodes_[node.parent].end = std::max(nodes_[node.parent].end, node.end);
  }
}

size_t LoopTree::IndexOf(FrameId id) const {
  // As the builder gives them out, an id is its own index.
  if (id >= 0 && static_cast<size_t>(id) < size() && nodes_[id].id == id) return id;
  const auto found = std::ranges::lower_bound(nodes_, id, {}, &LoopTreeNode::id);
  return found != nodes_.end() && found->id == id ? found - nodes_.begin() : kNoTreeNode;
}

size_t LoopTree::Innermost(size_t node) const {
  while (node + 1 < size() && nodes_[node + 1].loop >= 0) ++node;
  return node;
}

size_t LoopTree::OfCode(FrameId origin) const {
  const size_t node = IndexOf(origin);
  return node != kNoTreeNode && nodes_[node].loop < 0 ? Innermost(node) : node;
}

std::string LabelOf(const ProgramRecord& program, const LoopTreeNode& node) {
  const FrameRecord& frame = program.frames[node.frame];
  if (node.loop < 0 || frame.loops.size() == 1) return frame.label;
  return "for " + frame.loops[node.loop].var + " in " + frame.loops[node.loop].extent;
}

}  // namespace loopscope::inline record
