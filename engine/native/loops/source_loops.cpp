#include "native/loops/source_loops.h"

#include <algorithm>

#include "native/loops/loop_versions.h"
#include "native/loops/source_outline.h"

namespace loopscope::native {
namespace {

class LoopGrouper {
 public:
  LoopGrouper(const MachineFunction& function, std::span<const InlineStack> sources,
              SourceLoops& result)
      : function_(function), sources_(sources), loops_(result.loops), loop_of_(result.loop_of) {}

  void Group(std::span<const LoopContent> contents, const LinesOfFile& lines_of) {
    const std::vector<LoopNest::Loop>& machine = function_.nest.loops;
    std::vector<InlineStack> positions = FindLoopPositions(function_, sources_, lines_of);
    const std::vector<int> main = FindMainVersions(function_, contents);
    // By position, and by a number that tells apart the loops that have the same.
    std::map<std::pair<InlineStack, int>, int> known;
    for (int id = 0; id < std::ssize(machine); ++id) {
      InlineStack& position = positions[id];
      int number = main[id];
      if (!position.empty()) {
        const SourceOutline outline(lines_of(position.back().file), 0);
        const int written = outline.LoopsAt(position.back().line);
        // A line with several loops, or with a macro that may have several, tells none of them
        // apart.
        const bool is_shared =
            written > 1 || (written < 1 && outline.HasMacro(position.back().line));
        // Where one loop is written, all that have its line are that loop, as OpenMP's over chunks
        // is.
        if (!is_shared) number = 0;
        for (int outer = machine[id].parent; !is_shared && written < 1 && outer != kNoLoop;
             outer = machine[outer].parent)
          number += loops_[group_of_[outer]].position == position ? 1 : 0;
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
