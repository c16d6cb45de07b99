#include "attribution/changes.h"

#include <array>
#include <cmath>
#include <unordered_map>

#include "analysis/line_diff.h"
#include "attribution/compare_records.h"
#include "attribution/recording_matches.h"

namespace loopscope::inline attribution {
namespace {

// What two tree nodes may have in common, beside their function.
enum Likeness : uint8_t { kName = 1, kBlock = 2, kLoopsAround = 4, kLastLine = 8 };

class TreeNodeKeys {
 public:
  TreeNodeKeys(const ProgramRecord& program, bool names_functions)
      : program_(program),
        loop_tree_(program),
        lines_(SplitLines(program.source)),
        names_functions_(names_functions),
        blocks_(loop_tree_.size(), kNoTreeNode) {
    for (size_t index = loop_tree_.size(), block = kNoTreeNode; index-- > 0;) {
      if (FrameAt(index).is_block()) block = index;
      if (loop_tree_.Holds(index, block)) blocks_[index] = block;
    }
  }

  size_t size() const { return loop_tree_.size(); }

  // Empty if the tree node cannot be known in this way.
  std::string Key(size_t index, int likeness) const {
    const LoopTreeNode& tree_node = loop_tree_[index];
    const FrameRecord& frame = FrameAt(index);
    const bool has_block = !frame.loops.empty() && blocks_[index] != kNoTreeNode;
    // A nest whose loops were all split or renamed is still the nest around that block.
    if ((likeness & kName) == 0 && (!has_block || tree_node.loop >= 0)) return "";
    std::string key = tree_node.function != kNoTreeNode ? FrameAt(tree_node.function).function : "";
    // The only entry may have been renamed. A model's kernels and a runtime's nodes are no entries.
    if (!names_functions_ && key == program_.entries[0].name) key.clear();
    key += "\n" + (tree_node.loop >= 0 ? "loop" : frame.type_key) + "\n";
    if (tree_node.function == index) return key;
    if ((likeness & kName) != 0) key += NameAt(index, likeness);
    if ((likeness & kBlock) != 0 && has_block) key += "\n" + FrameAt(blocks_[index]).label;
    for (size_t outer = tree_node.parent; (likeness & kLoopsAround) != 0 && outer != kNoTreeNode;
         outer = loop_tree_[outer].parent) {
      if (loop_tree_[outer].loop >= 0) key += "\n" + NameAt(outer, likeness);
    }
    if ((likeness & kLastLine) != 0 && frame.end_line > 0 && frame.end_line <= std::ssize(lines_)) {
      const std::string_view line = lines_[frame.end_line - 1];
      key.append("\n").append(line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
    }
    return key;
  }

 private:
  const FrameRecord& FrameAt(size_t index) const {
    return program_.frames[loop_tree_[index].frame];
  }

  const std::string& NameAt(size_t index, int likeness) const {
    const FrameRecord& frame = FrameAt(index);
    if (!frame.loops.empty()) return frame.loops[std::max(loop_tree_[index].loop, 0)].var;
    return likeness == kName && !frame.function.empty() ? frame.function : frame.label;
  }

  const ProgramRecord& program_;
  LoopTree loop_tree_;
  std::vector<std::string_view> lines_;
  bool names_functions_;
  std::vector<size_t> blocks_;  // The first in each tree node.
};

double Uncertainty(const TreeNodeTime& time) {
  return std::hypot(time.noise * time.ns, (time.high_ns - time.low_ns) / 2);
}

}  // namespace

std::vector<size_t> MatchTreeNodes(const ProgramRecord& before, const ProgramRecord& after) {
  const bool names_functions = before.entries.size() != 1 || after.entries.size() != 1;
  const TreeNodeKeys old_keys(before, names_functions);
  const TreeNodeKeys new_keys(after, names_functions);
  std::vector<size_t> matches(new_keys.size(), kNoTreeNode);
  std::vector<bool> is_taken(old_keys.size());
  for (const int likeness : std::initializer_list<int>{
           kName | kBlock | kLoopsAround | kLastLine, kName | kBlock | kLastLine,
           kName | kBlock | kLoopsAround, kName | kBlock, kName, kBlock}) {
    std::unordered_map<std::string, std::array<std::vector<size_t>, 2>> alike;
    for (size_t tree_node = 0; tree_node < old_keys.size(); ++tree_node) {
      if (!is_taken[tree_node]) alike[old_keys.Key(tree_node, likeness)][0].push_back(tree_node);
    }
    for (size_t tree_node = 0; tree_node < new_keys.size(); ++tree_node) {
      if (matches[tree_node] == kNoTreeNode)
        alike[new_keys.Key(tree_node, likeness)][1].push_back(tree_node);
    }
    for (const auto& [key, sides] : alike) {
      // If one of several has come or gone, a guess could report a change that never happened.
      const auto& [earlier, later] = sides;
      if (key.empty() || earlier.size() != later.size()) continue;
      for (size_t i = 0; i < earlier.size(); ++i) {
        matches[later[i]] = earlier[i];
        is_taken[earlier[i]] = true;
      }
    }
  }
  return matches;
}

std::vector<size_t> MatchTreeNodes(const Record& before, const Record& after) {
  const std::optional<OpenedRecording> was = AsRecording(before);
  const std::optional<OpenedRecording> is = AsRecording(after);
  if (was && is) return MatchRecordings(*was, *is);
  return was || is ? std::vector(LoopTree(after.program).size(), kNoTreeNode)
                   : MatchTreeNodes(before.program, after.program);
}

Change ChangeBetween(const TreeNodeTime& before, const TreeNodeTime& after) {
  return {before.ns, after.ns, std::hypot(Uncertainty(before), Uncertainty(after))};
}

std::vector<std::optional<Change>> CompareTimes(const Record& before,
                                                const Attribution& times_before,
                                                const Record& after,
                                                const Attribution& times_after) {
  const std::vector<size_t> matches = MatchTreeNodes(before, after);
  std::vector<std::optional<Change>> changes(matches.size());
  if (!CanCompareParts(before, after)) return changes;
  const std::optional<OpenedRecording> earlier = AsRecording(before);
  const std::optional<OpenedRecording> later = AsRecording(after);
  if (earlier && later && !MayHaveSameWork(*earlier, *later)) return {};
  for (size_t tree_node = 0; tree_node < matches.size(); ++tree_node) {
    if (matches[tree_node] == kNoTreeNode) continue;
    const TreeNodeTime& was = times_before[matches[tree_node]];
    const TreeNodeTime& is = times_after[tree_node];
    if (was.is_measured() && is.is_measured()) changes[tree_node] = ChangeBetween(was, is);
  }
  return changes;
}

}  // namespace loopscope::inline attribution
