#include "native/loops/shared_headers.h"

#include <algorithm>
#include <map>

#include "native/loops/registers.h"

// An outer loop may jump straight back to the top of its inner one. The graph then has one cycle
// with two ways round, just as a loop with `continue` has, and only the instructions tell them
// apart. The short way round is a loop of its own if the long way starts its counter afresh, or if
// the short way only spins and the long one makes a call.

namespace loopscope::native {
namespace {

class HeaderSplitter {
 public:
  HeaderSplitter(std::span<const Instruction> code, const FlowGraph& graph,
                 const LoopNest::Loop& loop)
      : code_(code), graph_(graph), loop_(loop) {
    for (const BlockId block : loop.blocks) {
      for (const BlockId next : graph[block].successors) predecessors_[next].push_back(block);
    }
  }

  // The blocks of the inner loop, or none.
  std::vector<BlockId> InnerLoop() {
    constexpr size_t kMostLatches = 4;
    const std::vector<BlockId> latches = predecessors_[loop_.header];
    if (latches.size() < 2 || latches.size() > kMostLatches) return {};
    for (const BlockId latch : latches) {
      std::vector<BlockId> inner = WayRound(latch);
      std::vector<BlockId> rest;
      std::ranges::set_difference(loop_.blocks, inner, std::back_inserter(rest));
      if (IsRestarted(inner, latch, rest) ||
          (Has(inner, &Instruction::is_pause) && Has(rest, IsCall)))
        return inner;
    }
    return {};
  }

 private:
  static bool IsCall(const Instruction& one) { return one.flow == Instruction::Flow::kCall; }

  std::span<const Instruction> CodeOf(BlockId block) const {
    return code_.subspan(graph_[block].first, graph_[block].end - graph_[block].first);
  }
  template <class Test>
  bool Has(const std::vector<BlockId>& blocks, const Test& test) const {
    return std::ranges::any_of(
        blocks, [&](BlockId block) { return std::ranges::any_of(CodeOf(block), test); });
  }

  std::vector<BlockId> WayRound(BlockId latch) {
    std::set<BlockId> blocks{loop_.header};
    for (std::vector<BlockId> pending{latch}; !pending.empty();) {
      const BlockId block = pending.back();
      pending.pop_back();
      if (blocks.insert(block).second)
        pending.insert(pending.end(), predecessors_[block].begin(), predecessors_[block].end());
    }
    return {blocks.begin(), blocks.end()};
  }

  bool IsRestarted(const std::vector<BlockId>& inner, BlockId latch,
                   const std::vector<BlockId>& rest) const {
    const std::span<const Instruction> last = CodeOf(latch);
    if (last.size() < 2 || last.back().flow != Instruction::Flow::kBranch) return false;
    const std::set<std::string> counters = CountersIn(code_, graph_, inner);
    const std::vector<std::string> tested = RegistersIn(last[last.size() - 2].operands);
    return Has(rest, [&](const Instruction& one) {
      const std::string written = DestinationOf(one);
      return counters.contains(written) && std::ranges::count(tested, written) > 0 &&
             (SetsConstant(one) || one.mnemonic == "mov" || one.mnemonic == "lea") &&
             (SetsConstant(one) || std::ranges::count(RegistersIn(one.operands), written) == 1);
    });
  }

  std::span<const Instruction> code_;
  const FlowGraph& graph_;
  const LoopNest::Loop& loop_;
  std::map<BlockId, std::vector<BlockId>> predecessors_;  // Within the loop.
};

}  // namespace

void SplitSharedHeaders(std::span<const Instruction> code, const FlowGraph& graph, LoopNest& nest) {
  const auto found = static_cast<int>(nest.loops.size());
  for (int id = 0; id < found; ++id) {
    std::vector<BlockId> inner = HeaderSplitter(code, graph, nest.loops[id]).InnerLoop();
    // It must be innermost, since a parent comes before its children.
    if (inner.empty() ||
        std::ranges::any_of(inner, [&](BlockId block) { return nest.innermost[block] != id; }))
      continue;
    for (const BlockId block : inner) nest.innermost[block] = static_cast<int>(nest.loops.size());
    nest.loops.push_back({id, nest.loops[id].depth + 1, nest.loops[id].header, std::move(inner)});
  }
}

}  // namespace loopscope::native
