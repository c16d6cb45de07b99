#include "native/loops/loop_versions.h"

#include <algorithm>
#include <deque>
#include <numeric>

#include "native/loops/registers.h"

// A compiler turns one loop into several: a vector or unrolled body, a narrower loop for the last
// few iterations, and a scalar copy for when the arrays overlap. Without lines, two innermost loops
// with the same parent are taken for one if they do the same operations, one does less of them in
// an iteration, and either
//
//   - one follows the other directly, and goes on counting where that one stopped; or
//   - they are alternatives, so that neither can follow the other.
//
// Two loops of the source that do the same operations are equally wide, or the second starts its
// counter afresh, and so they stay apart.

namespace loopscope::native {
namespace {

class VersionFinder {
 public:
  VersionFinder(const MachineFunction& function, std::span<const LoopContent> contents,
                std::vector<int> siblings)
      : function_(function), contents_(contents), siblings_(std::move(siblings)) {
    for (const int loop : siblings_) {
      direct_[loop] = Search(loop, false);
      any_[loop] = Search(loop, true);
    }
  }

  std::optional<int> MainVersionOf(int narrow) const {
    std::optional<int> neighbour;
    size_t shortest = SIZE_MAX;
    std::vector<int> alternatives;
    for (const int wide : siblings_) {
      if (!DoesMoreOfTheSame(wide, narrow)) continue;
      if (!Reaches(wide, narrow) && !Reaches(narrow, wide)) alternatives.push_back(wide);
      std::optional<size_t> distance = DistanceIfContinued(wide, narrow);
      // Clang runs the odd iterations of an unrolled loop first.
      if (!distance && contents_[wide].vector_bits == contents_[narrow].vector_bits)
        distance = DistanceIfContinued(narrow, wide);
      if (distance && *distance < shortest)
        std::tie(neighbour, shortest) = std::pair(wide, *distance);
    }
    if (alternatives.empty()) return neighbour;
    // An alternative and its own remainder are one loop, so the first of them stands for both.
    const auto first = std::ranges::find_if(alternatives, [&](int one) {
      return std::ranges::all_of(alternatives,
                                 [&](int other) { return one == other || Reaches(one, other); });
    });
    const bool is_nearer =
        first != alternatives.end() && (!neighbour || Reaches(*neighbour, *first));
    return is_nearer ? std::optional(*first) : neighbour;
  }

 private:
  using CameFrom = std::map<BlockId, BlockId>;

  const LoopNest::Loop& Loop(int loop) const { return function_.nest.loops[loop]; }

  bool DoesMoreOfTheSame(int wide, int narrow) const {
    const LoopContent& more = contents_[wide];
    const LoopContent& less = contents_[narrow];
    if (more.Operations() != less.Operations()) return false;
    if (more.vector_bits != less.vector_bits) return more.vector_bits > less.vector_bits;
    return less.operations > 0 && more.operations >= 2 * less.operations &&
           more.operations % less.operations == 0;
  }

  // Breadth first from a loop, within one iteration of its parent.
  CameFrom Search(int from, bool passes_loops) const {
    const int parent = Loop(from).parent;
    CameFrom came_from;
    std::deque<BlockId> pending(Loop(from).blocks.begin(), Loop(from).blocks.end());
    for (; !pending.empty(); pending.pop_front()) {
      for (const BlockId to : function_.graph[pending.front()].successors) {
        if (function_.nest.Holds(from, to) || !function_.nest.Holds(parent, to) ||
            (parent != kNoLoop && to == Loop(parent).header))
          continue;
        if (came_from.emplace(to, pending.front()).second &&
            (passes_loops || function_.nest.innermost[to] == parent))
          pending.push_back(to);
      }
    }
    return came_from;
  }

  bool Reaches(int from, int to) const { return any_.at(from).contains(Loop(to).header); }

  // The blocks between two loops, unless they have a call that is none of the loops' own, or set
  // all of the second's counters to constants.
  std::optional<size_t> DistanceIfContinued(int first, int second) const {
    const CameFrom& came_from = direct_.at(first);
    auto step = came_from.find(Loop(second).header);
    if (step == came_from.end()) return std::nullopt;
    std::set<std::string> counters =
        CountersIn(function_.code, function_.graph, Loop(second).blocks);
    bool may_continue = false;
    size_t distance = 0;
    for (; (step = came_from.find(step->second)) != came_from.end(); ++distance) {
      const FlowGraph::Block& block = function_.graph[step->first];
      for (size_t at = block.end; at-- > block.first;) {
        const Instruction& one = function_.code[at];
        if (one.flow == Instruction::Flow::kCall && contents_[second].calls.empty())
          return std::nullopt;
        if (counters.erase(DestinationOf(one)) > 0) may_continue |= !SetsConstant(one);
      }
    }
    return may_continue || !counters.empty() ? std::optional(distance) : std::nullopt;
  }

  const MachineFunction& function_;
  std::span<const LoopContent> contents_;
  std::vector<int> siblings_;
  std::map<int, CameFrom> direct_;
  std::map<int, CameFrom> any_;
};

}  // namespace

std::vector<int> FindMainVersions(const MachineFunction& function,
                                  std::span<const LoopContent> contents) {
  // Each pair is looked at, so a function with very many loops that are alike keeps them apart.
  constexpr size_t kMostAlike = 64;
  const std::vector<LoopNest::Loop>& loops = function.nest.loops;
  std::set<int> parents;
  for (const LoopNest::Loop& loop : loops) parents.insert(loop.parent);
  std::map<std::pair<int, std::string>, std::vector<int>> alike;
  for (int loop = 0; loop < std::ssize(loops); ++loop) {
    if (!parents.contains(loop))
      alike[{loops[loop].parent, contents[loop].Operations()}].push_back(loop);
  }
  std::vector<int> main(loops.size());
  std::iota(main.begin(), main.end(), 0);
  for (const auto& [key, siblings] : alike) {
    const auto is_as_wide = [&, first = siblings[0]](int loop) {
      return contents[loop].vector_bits == contents[first].vector_bits &&
             contents[loop].operations == contents[first].operations;
    };
    if (siblings.size() > kMostAlike || std::ranges::all_of(siblings, is_as_wide)) continue;
    const VersionFinder finder(function, contents, siblings);
    for (const int loop : siblings) main[loop] = finder.MainVersionOf(loop).value_or(loop);
  }
  // Each step leads to a wider loop, so this ends.
  for (int& version : main) {
    while (main[version] != version) version = main[version];
  }
  return main;
}

}  // namespace loopscope::native
