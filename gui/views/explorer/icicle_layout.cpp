#include "views/explorer/icicle_layout.h"

#include <array>

namespace loopscope::gui {
namespace {

class IcicleLayout {
 public:
  IcicleLayout(const Record& record, const Attribution& times, double least_width)
      : record_(record), times_(times), loop_tree_(times.loop_tree()), least_width_(least_width) {}

  void Add(size_t tree_node, int depth, double left, double width) {
    constexpr int kDeepest = 64;  // A graph function may call itself.
    if (width < least_width_ || depth == kDeepest) return;
    if (depth == 0 || !IsOnlyAScope(tree_node)) boxes.push_back({tree_node, depth++, left, width});
    const size_t callee = record_.run ? loop_tree_.IndexOf(FrameOf(tree_node).callee) : kNoTreeNode;
    const size_t body = callee != kNoTreeNode ? callee : tree_node;
    AddChildren(body + 1, loop_tree_[body].end, Weight(body), depth, left, width);
  }

  void AddChildren(size_t first, size_t end, double whole, int depth, double left, double width) {
    if (whole <= 0) return;
    const double right = left + width;
    for (size_t child = first; child < end; child = loop_tree_[child].end) {
      const double part = std::min(right - left, width * Weight(child) / whole);
      Add(child, depth, left, part);
      left += part;
    }
  }

  std::vector<IcicleBox> boxes;

 private:
  const FrameRecord& FrameOf(size_t tree_node) const {
    return record_.program.frames[loop_tree_[tree_node].frame];
  }

  double Weight(size_t tree_node) const {
    return record_.run ? times_[tree_node].ns
                       : static_cast<double>(loop_tree_[tree_node].end - tree_node);
  }

  bool IsOnlyAScope(size_t tree_node) const {
    const FrameRecord& frame = FrameOf(tree_node);
    if (frame.callee != kNoFrame) return false;  // A call must count toward the depth.
    if (!frame.loops.empty()) return loop_tree_[tree_node].loop < 0;
    return frame.kind() == FrameKind::kDeclaration || frame.kind() == FrameKind::kBindingBlock;
  }

  const Record& record_;
  const Attribution& times_;
  const LoopTree& loop_tree_;
  double least_width_;
};

}  // namespace

std::vector<IcicleBox> LayOutIcicle(const Record& record, const Attribution& times, size_t root,
                                    double least_width) {
  if (root == kNoTreeNode && !times.profile().nodes.empty())
    root = times.loop_tree().IndexOf(record.program.StartFrame());
  if (root == kNoTreeNode && record.run) {
    const auto entry = std::ranges::find(record.program.entries, record.run->settings.function,
                                         &EntryRecord::name);
    if (entry != record.program.entries.end()) root = times.loop_tree().IndexOf(entry->frame);
  }
  IcicleLayout layout(record, times, least_width);
  if (root != kNoTreeNode) {
    layout.Add(root, 0, 0, 1);
  } else if (!record.run) {
    layout.AddChildren(0, times.loop_tree().size(), static_cast<double>(times.loop_tree().size()),
                       0, 0, 1);
  }
  return std::move(layout.boxes);
}

}  // namespace loopscope::gui
