#include "document/selection.h"

#include <set>

#include "analysis/search.h"
#include "attribution/changes.h"
#include "attribution/frame_times.h"

namespace loopscope::gui {

std::vector<RowCell> CellsOf(const report::Table& table, const report::Row& row) {
  std::vector<RowCell> cells;
  for (size_t index = 0; const report::Column& column : table.columns) {
    if (const report::Value& cell = row[index++]; !column.title.empty())
      cells.push_back({column.title, cell});
  }
  return cells;
}

Selection Selection::OfFrame(const Record& record, FrameId id, int line) {
  const FrameRecord* found = record.program.Find(id);
  if (found == nullptr) return {};
  return {.frame = found->id,
          .id = id,
          .line = line > 0 ? line : found->line,
          .lit = SlicesOfFrame(record, id),
          .file = found->file};
}

Selection Selection::MovedTo(const Record& before, const Record& after) const {
  if (id == kNoFrame) return {};
  const LoopTree old_tree(before.program);
  const std::vector<size_t> matches = MatchTreeNodes(before, after);
  const size_t chosen = old_tree.IndexOf(id);
  for (size_t tree_node = chosen; tree_node != kNoTreeNode;
       tree_node = old_tree[tree_node].parent) {
    const auto match = std::ranges::find(matches, tree_node);
    if (match == matches.end()) continue;
    const LoopTreeNode moved = LoopTree(after.program)[match - matches.begin()];
    const FrameRecord& now = after.program.frames[moved.frame];
    const int offset =
        tree_node == chosen ? line - before.program.frames[old_tree[tree_node].frame].line : 0;
    return OfFrame(after, moved.id, std::min(now.line + offset, now.end_line));
  }
  return {};
}

Selection Selection::OfSlice(const Record& record, SliceId slice) {
  Selection selection = OfFrame(record, slice == kNoSlice ? kNoFrame : record.trace.Frame(slice));
  selection.slice = slice;
  return selection;
}

Selection Selection::OfLine(const Record& record, int line) {
  const FrameRecord* frame = record.program.FrameAtLine(line);
  Selection selection = OfFrame(record, frame != nullptr ? frame->id : kNoFrame);
  selection.line = line;
  return selection;
}

Selection Selection::OfName(const Record& record, const std::string& name,
                            const std::optional<Region>& region) {
  std::vector<SliceId> named = SlicesNamed(record.trace, name, region.value_or(Region()));
  std::set<FrameId> frames;
  for (const SliceId slice : named) frames.insert(record.trace.Frame(slice));
  // Several call sites have their kernel in common.
  const FrameRecord* first = frames.empty() ? nullptr : record.program.Find(*frames.begin());
  Selection selection = first == nullptr
                            ? Selection()
                            : OfFrame(record, frames.size() == 1 ? first->id : first->callee);
  selection.lit = std::move(named);
  selection.region = region;
  return selection;
}

}  // namespace loopscope::gui
