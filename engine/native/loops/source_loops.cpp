#include "native/loops/source_loops.h"

#include <re2/re2.h>

#include <algorithm>

#include "native/loops/loop_versions.h"

namespace loopscope::native {
namespace {

// Whether an instruction is in the same copy of the same function as the last frame of `position`,
// or in what that copy calls.
bool IsInCopy(const InlineStack& source, const InlineStack& position) {
  const size_t depth = position.size() - 1;
  return source.size() > depth &&
         std::equal(position.begin(), position.end() - 1, source.begin()) &&
         source[depth].function == position[depth].function &&
         source[depth].file == position[depth].file;
}

int LoopKeywordsIn(std::string_view line) {
  static const RE2 kKeyword(R"(\b(?:for|while|do)\b)", RE2::Latin1);
  line = line.substr(0, std::min({line.find("//"), line.find("/*"), line.find('#')}));
  re2::StringPiece rest(line.data(), line.size());
  int count = 0;
  while (RE2::FindAndConsume(&rest, kKeyword)) ++count;
  return count;
}

// Compilers often give a loop's test the line of its body, or of the pragma above it. The head is
// then the nearest loop above that is indented less, or the one below the pragma.
int LineOfHead(const InlineFrame& frame, std::span<const std::string_view> lines) {
  const auto indent = [&](int line) { return lines[line - 1].find_first_not_of(" \t"); };
  const auto is_head = [&](int line) { return LoopKeywordsIn(lines[line - 1]) > 0; };
  const auto is_directive = [&](int line) {
    return indent(line) != std::string_view::npos && lines[line - 1][indent(line)] == '#';
  };
  if (frame.line <= 0 || frame.line > std::ssize(lines)) return frame.line;
  int below = frame.line;
  while (is_directive(below) && below < std::ssize(lines)) ++below;
  if (is_head(below)) return below;
  size_t inside = indent(frame.line);
  for (int line = frame.line - 1; line > 0 && inside > 0; --line) {
    if (indent(line) >= inside || is_directive(line)) continue;
    if (is_head(line)) return line;
    if (lines[line - 1][indent(line)] != '{') inside = indent(line);
  }
  return frame.line;
}

// A loop is known by the jumps that leave it or go round again. Of those, one that does both is
// best, then the least inlined, and then the first in the text.
InlineStack PositionOfLoop(const MachineFunction& function, int id,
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

class LoopGrouper {
 public:
  LoopGrouper(const MachineFunction& function, std::span<const InlineStack> sources,
              SourceLoops& result)
      : function_(function), sources_(sources), loops_(result.loops), loop_of_(result.loop_of) {}

  void Group(std::span<const LoopContent> contents, const SourceLoops::LinesOfFile& lines_of) {
    const std::vector<LoopNest::Loop>& machine = function_.nest.loops;
    const bool has_lines = std::ranges::any_of(sources_, [](auto& one) { return !one.empty(); });
    const std::vector<int> main =
        has_lines ? std::vector<int>() : FindMainVersions(function_, contents);
    // By position, and by how many loops around it have the same; or else by the main version.
    std::map<std::pair<InlineStack, int>, int> known;
    for (int id = 0; id < std::ssize(machine); ++id) {
      InlineStack position = PositionOfLoop(function_, id, sources_);
      int number = has_lines ? id : main[id];
      if (!position.empty()) {
        const std::span<const std::string_view> lines = lines_of(position.back().file);
        const int line = position.back().line = LineOfHead(position.back(), lines);
        number = 0;
        for (int outer = machine[id].parent; outer != kNoLoop; outer = machine[outer].parent)
          number += loops_[group_of_[outer]].position == position ? 1 : 0;
        // OpenMP's loop over chunks has the line of the one loop that was written there.
        if (line > 0 && line <= std::ssize(lines) && LoopKeywordsIn(lines[line - 1]) == 1)
          number = 0;
      }
      const auto [group, is_new] = known.try_emplace({position, number}, loops_.size());
      if (is_new) loops_.push_back({.position = std::move(position)});
      Add(id, group->second);
    }
    for (size_t index = 0; index < function_.code.size(); ++index) {
      const int loop = function_.LoopOf(index);
      loop_of_.push_back(loop == kNoLoop ? kNoLoop : group_of_[loop]);
    }
  }

  // Code that has a line of one inner loop, and lies outside its cycles, is a part of that loop:
  // its set-up, or a remainder that was unrolled completely.
  void AdoptStraightCode() {
    std::map<std::pair<int, InlineStack>, int> owners;  // By the outer loop, and a line.
    std::set<size_t> depths;
    for (size_t index = 0; index < sources_.size(); ++index) {
      for (int loop = loop_of_[index]; loop != kNoLoop; loop = loops_[loop].parent) {
        const InlineStack& position = loops_[loop].position;
        if (position.empty() || !IsInCopy(sources_[index], position) ||
            sources_[index][position.size() - 1].line < position.back().line)
          continue;
        depths.insert(position.size());
        int& owner = owners.try_emplace({loops_[loop].parent, Prefix(index, position.size())}, loop)
                         .first->second;
        if (owner != loop) owner = kNoLoop;
      }
    }
    for (size_t index = 0; index < sources_.size(); ++index) {
      for (auto depth = depths.begin();
           depth != depths.end() && *depth <= sources_[index].size();) {
        const auto owner = owners.find({loop_of_[index], Prefix(index, *depth)});
        if (owner == owners.end() || owner->second == kNoLoop) {
          ++depth;
        } else {
          loop_of_[index] = owner->second;
        }
      }
    }
  }

 private:
  InlineStack Prefix(size_t instruction, size_t frames) const {
    return {sources_[instruction].begin(),
            sources_[instruction].begin() + static_cast<std::ptrdiff_t>(frames)};
  }

  // A peeled iteration has a copy of an inner loop outside the outer one. Deeper copies come later,
  // and the deepest decides what the parent is.
  void Add(int id, int group) {
    group_of_.push_back(group);
    loops_[group].versions.push_back(id);
    const int outer = function_.nest.loops[id].parent;
    const int parent = outer == kNoLoop ? kNoLoop : group_of_[outer];
    int around = parent;
    while (around != kNoLoop && around != group) around = loops_[around].parent;
    if (around == kNoLoop) loops_[group].parent = parent;
  }

  const MachineFunction& function_;
  std::span<const InlineStack> sources_;
  std::vector<SourceLoops::Loop>& loops_;
  std::vector<int>& loop_of_;
  std::vector<int> group_of_;  // For each machine loop.
};

}  // namespace

SourceLoops::SourceLoops(const MachineFunction& function, std::span<const InlineStack> sources,
                         std::span<const LoopContent> contents, const LinesOfFile& lines_of) {
  LoopGrouper grouper(function, sources, *this);
  grouper.Group(contents, lines_of);
  grouper.AdoptStraightCode();
}

}  // namespace loopscope::native
