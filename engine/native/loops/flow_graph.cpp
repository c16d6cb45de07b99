#include "native/loops/flow_graph.h"

#include <algorithm>

namespace loopscope::native {
namespace {

using Flow = Instruction::Flow;

// Where it jumps to within the function. A jump that leaves the function is a tail call, or goes to
// a cold part, and either way it ends a path.
std::optional<size_t> JumpTarget(std::span<const Instruction> code, const Instruction& one) {
  if (!one.target || (one.flow != Flow::kBranch && one.flow != Flow::kJump)) return std::nullopt;
  return InstructionAt(code, *one.target);
}

}  // namespace

std::optional<size_t> InstructionAt(std::span<const Instruction> code, uint64_t address) {
  const auto after = std::ranges::upper_bound(code, address, {}, &Instruction::address);
  if (after == code.begin() || address >= std::prev(after)->end()) return std::nullopt;
  return std::prev(after) - code.begin();
}

FlowGraph::FlowGraph(std::span<const Instruction> code) : block_of_(code.size()) {
  std::vector<bool> starts_block(code.size() + 1);
  starts_block[0] = true;
  for (size_t index = 0; index < code.size(); ++index) {
    if (code[index].flow > Flow::kCall) starts_block[index + 1] = true;
    if (const std::optional<size_t> to = JumpTarget(code, code[index])) starts_block[*to] = true;
  }
  for (size_t index = 0; index < code.size(); ++index) {
    if (starts_block[index]) blocks_.push_back({index});
    blocks_.back().end = index + 1;
    block_of_[index] = static_cast<BlockId>(blocks_.size() - 1);
  }
  for (Block& block : blocks_) {
    const Instruction& last = code[block.end - 1];
    if (last.flow <= Flow::kBranch && block.end < code.size())
      block.successors.push_back(block_of_[block.end]);
    if (const std::optional<size_t> to = JumpTarget(code, last))
      block.successors.push_back(block_of_[*to]);
  }
  LinkJumpTables(code);
}

// The tables themselves are not read. A switch is taken to lead to every block that nothing else
// leads to, through one empty block that all switches share.
void FlowGraph::LinkJumpTables(std::span<const Instruction> code) {
  if (std::ranges::count(code, Flow::kTableJump, &Instruction::flow) == 0) return;
  const auto hub = static_cast<BlockId>(blocks_.size());
  const auto is_padding = [&](const Block& block) {
    return std::ranges::all_of(code.subspan(block.first, block.end - block.first),
                               &Instruction::is_padding);
  };
  std::vector<bool> is_reached(hub);
  is_reached[0] = true;
  for (BlockId block = 0; block < hub; ++block) {
    // Padding after a jump is never run, so it does not lead into the case that follows it.
    if (is_padding(blocks_[block]) && !is_reached[block]) continue;
    for (const BlockId next : blocks_[block].successors) is_reached[next] = true;
  }
  Block cases{code.size(), code.size()};
  for (BlockId block = 0; block < hub; ++block) {
    if (!is_reached[block] && !is_padding(blocks_[block])) cases.successors.push_back(block);
    if (code[blocks_[block].end - 1].flow == Flow::kTableJump)
      blocks_[block].successors.push_back(hub);
  }
  blocks_.push_back(std::move(cases));
}

}  // namespace loopscope::native
