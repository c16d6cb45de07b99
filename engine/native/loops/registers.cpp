#include "native/loops/registers.h"

#include <re2/re2.h>

namespace loopscope::native {

std::vector<std::string> RegistersIn(const std::string& operands) {
  static const RE2 kRegister(R"(\b(?:[re]([abcd]x|[sd]i|bp)|(r\d+)d?)\b)");
  std::vector<std::string> registers;
  re2::StringPiece rest(operands);
  for (std::string named, numbered; RE2::FindAndConsume(&rest, kRegister, &named, &numbered);)
    registers.push_back(named + numbered);
  return registers;
}

std::string DestinationOf(const Instruction& one) {
  const std::string first = one.operands.substr(0, one.operands.find(','));
  const std::vector<std::string> registers = RegistersIn(first);
  const bool only_compares = one.mnemonic == "cmp" || one.mnemonic == "test";
  return registers.empty() || only_compares || first.ends_with(']') ? "" : registers[0];
}

bool SetsConstant(const Instruction& one) {
  static const RE2 kConstant(R"(mov \w+, -?\d+|xor (\w+), (\w+))");
  std::string left;
  std::string right;
  return RE2::FullMatch(one.mnemonic + " " + one.operands, kConstant, &left, &right) &&
         left == right;
}

std::set<std::string> CountersIn(std::span<const Instruction> code, const FlowGraph& graph,
                                 std::span<const BlockId> blocks) {
  static const RE2 kConstantStep(R"((add|sub) \w+, -?\d+|(inc|dec) \w+)");
  std::set<std::string> counters;
  std::set<std::string> overwritten{""};
  for (const BlockId block : blocks) {
    for (size_t at = graph[block].first; at < graph[block].end; ++at) {
      const bool steps = RE2::FullMatch(code[at].mnemonic + " " + code[at].operands, kConstantStep);
      (steps ? counters : overwritten).insert(DestinationOf(code[at]));
    }
  }
  for (const std::string& written : overwritten) counters.erase(written);
  return counters;
}

}  // namespace loopscope::native
