#include "native/loops/loop_nest.h"

#include <algorithm>
#include <numeric>

// A backward branch is not a loop, since compilers put rare paths after the code that they rejoin.
// A loop is a strongly connected component of the graph. Its header is the block by which a search
// from the entry first comes into it. With the edges into the header cut, the components that
// remain are the loops inside it. This gives Havlak's nest, and also works where a loop has two
// entries.

namespace loopscope::native {
namespace {

// Tarjan's algorithm, with a stack of its own, because a function may have very many blocks.
class ComponentFinder {
 public:
  ComponentFinder(const FlowGraph& graph, const std::vector<int>& innermost)
      : graph_(graph), innermost_(innermost), number_(graph.size()), lowest_(graph.size()) {}

  // The cycles among the blocks of `loop`, or of the function, without the edges into its header.
  std::vector<LoopNest::Loop> Find(int id, const LoopNest::Loop& loop) {
    loop_ = id;
    header_ = id == kNoLoop ? kFinished : loop.header;
    for (const BlockId block : loop.blocks) number_[block] = 0;
    Search(loop.header);
    for (const BlockId block : loop.blocks) {
      if (number_[block] == 0) Search(block);
    }
    return std::exchange(cycles_, {});
  }

 private:
  static constexpr uint32_t kFinished = UINT32_MAX;

  bool IsFollowed(BlockId to) const { return to != header_ && innermost_[to] == loop_; }

  void Enter(BlockId block) {
    number_[block] = lowest_[block] = ++count_;
    open_.push_back(block);
    path_.emplace_back(block, 0);
  }

  void Search(BlockId root) {
    for (Enter(root); !path_.empty();) {
      const auto [block, edge] = path_.back();
      if (edge < graph_[block].successors.size()) {
        ++path_.back().second;
        const BlockId to = graph_[block].successors[edge];
        if (!IsFollowed(to)) continue;
        if (number_[to] == 0) Enter(to);
        lowest_[block] = std::min(lowest_[block], number_[to]);
        continue;
      }
      path_.pop_back();
      if (lowest_[block] == number_[block]) {
        CloseComponent(block);
      } else {
        uint32_t& callers = lowest_[path_.back().first];
        callers = std::min(callers, lowest_[block]);
      }
    }
  }

  void CloseComponent(BlockId first) {
    LoopNest::Loop cycle{.parent = loop_, .header = first};
    while (number_[first] != kFinished) {
      number_[cycle.blocks.emplace_back(open_.back())] = kFinished;
      open_.pop_back();
    }
    if (cycle.blocks.size() == 1 &&
        (!IsFollowed(first) || std::ranges::count(graph_[first].successors, first) == 0))
      return;
    std::ranges::sort(cycle.blocks);
    cycles_.push_back(std::move(cycle));
  }

  const FlowGraph& graph_;
  const std::vector<int>& innermost_;
  int loop_ = kNoLoop;
  BlockId header_ = 0;
  uint32_t count_ = 0;
  std::vector<uint32_t> number_;
  std::vector<uint32_t> lowest_;
  std::vector<BlockId> open_;
  std::vector<std::pair<BlockId, size_t>> path_;  // Each block with the next edge to follow.
  std::vector<LoopNest::Loop> cycles_;
};

}  // namespace

LoopNest::LoopNest(const FlowGraph& graph) : innermost(graph.size(), kNoLoop) {
  // Only an interpreter's tangle of jumps is deeper, and its levels mean nothing.
  constexpr int kMaxDepth = 12;
  if (graph.size() == 0) return;
  ComponentFinder finder(graph, innermost);
  Loop function{.depth = -1, .blocks = std::vector<BlockId>(graph.size())};
  std::iota(function.blocks.begin(), function.blocks.end(), 0);
  for (int id = kNoLoop; id < std::ssize(loops); ++id) {
    const Loop& outer = id == kNoLoop ? function : loops[id];
    const int depth = outer.depth + 1;
    if (depth == kMaxDepth) continue;
    std::vector<Loop> cycles = finder.Find(id, outer);
    std::ranges::sort(cycles, {}, &Loop::header);
    for (Loop& cycle : cycles) {
      cycle.depth = depth;
      for (const BlockId block : cycle.blocks) innermost[block] = static_cast<int>(loops.size());
      loops.push_back(std::move(cycle));
    }
  }
}

bool LoopNest::Holds(int loop, BlockId block) const {
  int around = innermost[block];
  while (around > loop) around = loops[around].parent;
  return around == loop;
}

}  // namespace loopscope::native
