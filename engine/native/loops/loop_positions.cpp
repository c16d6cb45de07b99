#include "native/loops/loop_positions.h"

#include <algorithm>

#include "native/loops/source_outline.h"

// The line of a loop's test is only a first guess. GCC gives a test that it has made up, as for
// OpenMP or for a vector body, whichever line came before it, and that is often one of an inner
// loop. So the loops are placed from the inside out, and each must lie around the loops inside it,
// in the text as it does in the code.

namespace loopscope::native {
namespace {

// A loop is known by the jumps that leave it or go round again. Of those, one that does both is
// best, then the least inlined, and then the first in the text.
InlineStack PositionOfTest(const MachineFunction& function, int id,
                           std::span<const InlineStack> sources) {
  const LoopNest::Loop& loop = function.nest.loops[id];
  std::optional<std::tuple<size_t, bool, int>> best;
  InlineStack position;
  std::vector<size_t> with_lines;
  for (const BlockId block : loop.blocks) {
    const auto& [first, end, successors] = function.graph[block];
    for (size_t index = first; index < end; ++index) {
      if (!sources[index].empty()) with_lines.push_back(index);
    }
    const bool leaves =
        std::ranges::any_of(successors, [&](BlockId to) { return !function.nest.Holds(id, to); });
    const bool repeats = std::ranges::count(successors, loop.header) > 0;
    if (function.nest.innermost[block] != id || first == end || !(leaves || repeats)) continue;
    const InlineStack& source = sources[end - 1];
    if (source.empty()) continue;
    const std::tuple rank(source.size(), !leaves, source.back().line);
    if (!best || rank < *best) std::tie(best, position) = std::pair(rank, source);
  }
  if (position.empty() && !with_lines.empty()) position = sources[with_lines[0]];
  // A test that is inlined, such as an iterator's, is not where the loop is written.
  const auto is_mostly_in_copy = [&] {
    return 4 * std::ranges::count_if(
                   with_lines, [&](size_t index) { return IsInCopy(sources[index], position); }) >=
           3 * std::ssize(with_lines);
  };
  while (position.size() > 1 && !is_mostly_in_copy()) position.pop_back();
  return position;
}

class LoopPlacer {
 public:
  LoopPlacer(const MachineFunction& function, std::span<const InlineStack> sources,
             const LinesOfFile& lines_of)
      : function_(function),
        sources_(sources),
        lines_of_(lines_of),
        positions_(function.nest.loops.size()),
        was_moved_(positions_.size()) {}

  std::vector<InlineStack> PlaceAll() && {
    std::vector<std::vector<int>> children(positions_.size());
    for (auto id = static_cast<int>(positions_.size()); id-- > 0;) {
      Place(id, children[id]);
      const int parent = function_.nest.loops[id].parent;
      if (parent != kNoLoop && !positions_[id].empty()) children[parent].push_back(id);
    }
    return std::move(positions_);
  }

 private:
  SourceOutline OutlineOf(const InlineFrame& frame) const {
    return {lines_of_(frame.file), frame.function_line};
  }

  void Place(int id, const std::vector<int>& children) {
    InlineStack& position = positions_[id] = PositionOfTest(function_, id, sources_);
    const auto holds = [&](int child) { return IsInCopy(positions_[child], position); };
    while (position.size() > 1 && !std::ranges::all_of(children, holds)) position.pop_back();
    if (position.empty()) return;
    MoveToHead(position);
    if (children.empty() || !std::ranges::all_of(children, holds)) return;
    const int guess = position.back().line;
    const SourceOutline outline = OutlineOf(position.back());
    if (outline.Has(guess)) {
      position.back().line = HeadAroundChildren(position, outline, children).value_or(guess);
      was_moved_[id] = position.back().line != guess;
    } else if (std::ranges::any_of(children,
                                   [&](int child) { return positions_[child] == position; })) {
      MoveAboveChild(id);
    }
  }

  // An inlined function without a loop, such as a lambda, is the body of one in its caller.
  void MoveToHead(InlineStack& position) const {
    for (size_t depth = position.size(); depth-- > 0;) {
      const SourceOutline outline = OutlineOf(position[depth]);
      const int line = position[depth].line;
      if (!outline.Has(line)) return;
      if (const std::optional<int> head = outline.HeadOf(line)) {
        position.resize(depth + 1);
        position.back().line = *head;
        return;
      }
      if (outline.HasMacro(line)) return;
    }
  }

  std::optional<int> HeadAroundChildren(const InlineStack& position, const SourceOutline& outline,
                                        const std::vector<int>& children) const {
    const bool has_sure_child =
        std::ranges::any_of(children, [this](int child) { return !was_moved_[child]; });
    const auto line_of = [&](int child) { return positions_[child][position.size() - 1].line; };
    const auto is_around = [&](int head) {
      return std::ranges::all_of(children, [&](int child) {
        if (line_of(child) != head) return outline.Encloses(head, line_of(child));
        // The child is called from that line, or is the second loop on it, or is a part of this
        // loop.
        return positions_[child].size() > position.size() || outline.LoopsAt(head) != 1 ||
               (was_moved_[child] && has_sure_child);
      });
    };
    if (is_around(position.back().line)) return position.back().line;
    std::optional<int> head = outline.HeadOf(line_of(children[0]));
    while (head && !is_around(*head)) head = outline.HeadAround(*head);
    return head;
  }

  // Without the text, it takes the nearest earlier line that its own code has, if there is one.
  void MoveAboveChild(int id) {
    InlineStack& position = positions_[id];
    int nearest = 0;
    for (const BlockId block : function_.nest.loops[id].blocks) {
      if (function_.nest.innermost[block] != id) continue;
      for (size_t at = function_.graph[block].first; at < function_.graph[block].end; ++at) {
        const int line =
            IsInCopy(sources_[at], position) ? sources_[at][position.size() - 1].line : 0;
        if (line < position.back().line) nearest = std::max(nearest, line);
      }
    }
    if (nearest > 0) position.back().line = nearest;
  }

  const MachineFunction& function_;
  std::span<const InlineStack> sources_;
  const LinesOfFile& lines_of_;
  std::vector<InlineStack> positions_;
  std::vector<bool> was_moved_;
};

}  // namespace

bool IsInCopy(const InlineStack& source, const InlineStack& position) {
  const size_t depth = position.size() - 1;
  return source.size() > depth &&
         std::equal(position.begin(), position.end() - 1, source.begin()) &&
         source[depth].function == position[depth].function &&
         source[depth].file == position[depth].file;
}

std::vector<InlineStack> FindLoopPositions(const MachineFunction& function,
                                           std::span<const InlineStack> sources,
                                           const LinesOfFile& lines_of) {
  return LoopPlacer(function, sources, lines_of).PlaceAll();
}

}  // namespace loopscope::native
