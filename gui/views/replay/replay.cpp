#include "views/replay/replay.h"

namespace loopscope::gui {

Replay::Replay(const ProgramRecord& program, const LoopTree& loop_tree) {
  // For each tree node, the row after its head, and the row after all that is in it.
  std::vector<int> heads(loop_tree.size());
  std::vector<int> ends(loop_tree.size());
  const Listing& built = program.built;
  for (int row = 0; row < std::min(std::ssize(built.frames), std::ssize(built.lines)); ++row) {
    const size_t tree_node = loop_tree.IndexOf(built.frames[row]);
    if (tree_node == kNoTreeNode) continue;
    const size_t frame = loop_tree.OfFrame(loop_tree[tree_node].frame);
    if (built.lines[row] == program.frames[loop_tree[tree_node].frame].line &&
        (heads[frame] == 0 || heads[frame] == row))
      heads[frame] = row + 1;
    ends[tree_node] = row + 1;
  }
  for (size_t tree_node = loop_tree.size(); tree_node-- > 0;) {
    if (const size_t parent = loop_tree[tree_node].parent; parent != kNoTreeNode)
      ends[parent] = std::max(ends[parent], ends[tree_node]);
  }
  Step step;
  for (const BuilderEventRecord& event : program.builder_events) {
    step.subject = loop_tree.IndexOf(event.frame);
    if (step.subject != kNoTreeNode && event.kind != "callback") {
      const bool enters = event.kind == "enter";
      step.top = enters ? step.subject
                        : loop_tree.IndexOf(program.frames[loop_tree[step.subject].frame].parent);
      step.rows = std::max(step.rows, (enters ? heads : ends)[step.subject]);
    }
    steps_.push_back(step);
  }
}

}  // namespace loopscope::gui
