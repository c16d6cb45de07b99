#pragma once

#include <span>
#include <vector>

#include "native/binary.h"

namespace loopscope::native {

using BlockId = uint32_t;

/// The basic blocks of one function. Block 0 is its entry.
class FlowGraph {
 public:
  struct Block {
    size_t first = 0;  ///< Its instructions are those from this one to before `end`.
    size_t end = 0;
    std::vector<BlockId> successors;
  };

  explicit FlowGraph(std::span<const Instruction> code);

  size_t size() const { return blocks_.size(); }
  const Block& operator[](BlockId block) const { return blocks_[block]; }
  BlockId BlockOf(size_t instruction) const { return block_of_[instruction]; }

 private:
  void LinkJumpTables(std::span<const Instruction> code);

  std::vector<Block> blocks_;
  std::vector<BlockId> block_of_;
};

/// The index of the instruction that has the byte at `address`.
std::optional<size_t> InstructionAt(std::span<const Instruction> code, uint64_t address);

}  // namespace loopscope::native
