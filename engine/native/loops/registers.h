#pragma once

#include <set>
#include <string>

#include "native/loops/flow_graph.h"

// What the text of instructions says of a loop's counters. A register has one name for all its
// widths: "ax" for rax and eax, and "r8" for r8 and r8d.

namespace loopscope::native {

std::vector<std::string> RegistersIn(const std::string& operands);
/// The general register that an instruction writes, or "".
std::string DestinationOf(const Instruction& one);
bool SetsConstant(const Instruction& one);
/// The registers that these blocks step by a constant, and do not otherwise write.
std::set<std::string> CountersIn(std::span<const Instruction> code, const FlowGraph& graph,
                                 std::span<const BlockId> blocks);

}  // namespace loopscope::native
