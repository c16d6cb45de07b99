#include "native/loops/loop_body.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "native/loops/registers.h"
#include "native/loops/vector_width.h"
#include "support/regex.h"
#include "support/text.h"

namespace loopscope::native {
namespace {

// The blocks of the way round the loop that has the fewest instructions.
std::vector<BlockId> ShortestTrip(const MachineFunction& function, int loop) {
  const BlockId header = function.nest.loops[loop].header;
  std::multimap<size_t, std::vector<BlockId>> paths{{0, {header}}};
  std::set<BlockId> seen;
  while (!paths.empty()) {
    auto nearest = paths.extract(paths.begin());
    std::vector<BlockId>& path = nearest.mapped();
    if (path.size() > 1 && path.back() == header) return {path.begin(), path.end() - 1};
    if (!seen.insert(path.back()).second) continue;
    const FlowGraph::Block& block = function.graph[path.back()];
    for (const BlockId next : block.successors) {
      if (function.nest.innermost[next] != loop) continue;
      paths.emplace(nearest.key() + block.end - block.first, path)->second.push_back(next);
    }
  }
  return {};
}

std::string AddressIn(const Instruction& one) {
  const size_t open = one.operands.find('[');
  return open == std::string::npos
             ? ""
             : one.operands.substr(open + 1, one.operands.find(']') - open - 1);
}

// What each register that the loop writes gains on a trip. Nothing if that is no constant.
using RegisterSteps = std::map<std::string, std::optional<int64_t>>;

void AddStep(const Instruction& one, RegisterSteps& steps) {
  const std::string destination = DestinationOf(one);
  if (destination.empty()) return;
  std::optional<int64_t> step;
  const std::vector<std::string> operands = SplitList(one.operands, ',');
  if (one.mnemonic == "inc" || one.mnemonic == "dec") step = 1;
  if (one.mnemonic == "add" || one.mnemonic == "sub") step = ParseInteger(operands.back());
  if (step && (one.mnemonic == "dec" || one.mnemonic == "sub")) step = -*step;
  std::optional<int64_t>& total = steps.try_emplace(destination, 0).first->second;
  total = total && step ? std::optional(*total + *step) : std::nullopt;
}

std::optional<int64_t> AdvanceOf(const std::string& address, const RegisterSteps& steps) {
  if (address.find("mm") != std::string::npos) return std::nullopt;
  int64_t advance = 0;
  for (const std::string& term : SplitList(address, '+')) {
    const size_t star = term.find('*');
    const int64_t scale = star == term.npos ? 1 : ParseInteger(term.substr(0, star)).value_or(1);
    for (const std::string& name : RegistersIn(term)) {
      const auto found = steps.find(name);
      if (found == steps.end()) continue;
      const std::optional<int64_t>& step = found->second;
      if (!step) return std::nullopt;
      advance += scale * *step;
    }
  }
  return advance;
}

bool IsDivision(const Instruction& one) {
  static const RE2 kDivision("i?div|v?(div|sqrt)[ps][sdh]");
  return RE2::FullMatch(one.mnemonic, kDivision);
}

// Whether it moves a vector register to or from a fixed place on the stack.
bool UsesStackSlot(const Instruction& one, bool has_frame_pointer) {
  static const RE2 kSlot(R"((rsp|rbp)( [+-] \d+)?)");
  std::string base;
  return (one.loads || one.stores) && one.operands.find("mmword") != std::string::npos &&
         RE2::FullMatch(AddressIn(one), kSlot, &base) && (base == "rsp" || has_frame_pointer);
}

void CountArithmetic(const Instruction& one, LoopBody& body) {
  VectorWidth own;
  own.Add(one.mnemonic, one.operands);
  if (own.has_arithmetic()) {
    const int bits = own.bits().value_or(0);
    ++(bits > 0 ? body.vector_operations : body.scalar_operations);
    body.operation_bits += std::max(bits, 32);
  }
  const auto has = [&](std::string_view part) {
    return one.mnemonic.find(part) != std::string::npos;
  };
  body.gathers += has("gather") || has("scatter") ? 1 : 0;
  body.lane_loads += one.loads && (has("insertps") || has("pinsr") || has("movhp")) ? 1 : 0;
  if (IsDivision(one)) ++body.divisions[one.mnemonic];
}

}  // namespace

LoopBody::LoopBody(const MachineFunction& function, int loop, std::string_view bytes,
                   const BinaryTools& tools, const std::function<std::string(size_t)>& callee) {
  constexpr size_t kLongestModelled = 3000;
  const bool has_frame_pointer = std::ranges::any_of(function.code, [](const Instruction& one) {
    return one.mnemonic == "mov" && one.operands == "rbp, rsp";
  });
  RegisterSteps steps;
  VectorWidth width;
  for (const BlockId block : function.nest.loops[loop].blocks) {
    if (function.nest.innermost[block] != loop) continue;
    for (size_t index = function.graph[block].first; index < function.graph[block].end; ++index) {
      const Instruction& one = function.code[members.emplace_back(index)];
      AddStep(one, steps);
      width.Add(one.mnemonic, one.operands);
      CountArithmetic(one, *this);
      if (one.flow == Instruction::Flow::kCall) calls.insert(callee(index));
      if (UsesStackSlot(one, has_frame_pointer)) ++(one.stores ? spills : reloads);
    }
  }
  vector_bits = width.bits().value_or(0);
  std::vector<const Instruction*> trip;
  for (const BlockId block : ShortestTrip(function, loop)) {
    for (size_t index = function.graph[block].first; index < function.graph[block].end; ++index)
      trip.push_back(&function.code[index]);
  }
  branches = trip.size() < members.size();
  for (const Instruction* one : trip) {
    const std::string address = one->loads || one->stores ? AddressIn(*one) : "";
    const std::optional<int64_t> advance = AdvanceOf(address, steps);
    if (advance && *advance != 0) advances.insert(std::abs(*advance));
    if (advance == 0 && one->stores && !address.empty() && !address.starts_with("rsp"))
      ++fixed_stores;
  }
  if (!calls.empty() || trip.size() > kLongestModelled) return;
  const auto simulate = [&](const auto& is_left_out) {
    std::string code;
    for (const Instruction* one : trip) {
      if (!is_left_out(*one))
        code += bytes.substr(one->address - function.code[0].address, one->size);
    }
    return tools.Simulate(code);
  };
  bound = simulate([](const Instruction&) { return false; });
  if (!bound) return;
  if (const std::optional<size_t> user = bound->chain ? bound->chain : bound->resource_user)
    bounding_mnemonic = trip.at(*user)->mnemonic;
  const auto cycles_without = [&](bool has_any, const auto& is_left_out) {
    return (has_any ? simulate(is_left_out).value_or(*bound) : *bound).cycles;
  };
  cycles_without_divisions = cycles_without(!divisions.empty(), IsDivision);
  cycles_without_spills = cycles_without(spills > 0, [&](const Instruction& one) {
    return UsesStackSlot(one, has_frame_pointer) && one.mnemonic.find("mov") != std::string::npos;
  });
}

std::string LoopBody::Limit() const {
  if (!bound) return "";
  if (bound->chain) return fmt::format("a chain of dependent {}", bounding_mnemonic);
  return bounding_mnemonic.empty() ? "the instructions that the core can issue in a cycle"
                                   : fmt::format("the units that run {}", bounding_mnemonic);
}

std::vector<int> InnermostLoops(const LoopNest& nest, const std::map<int, double>& own_time) {
  constexpr double kMostInside = 0.1;
  std::map<int, double> inside;
  for (int loop = static_cast<int>(nest.loops.size()); loop-- > 0;) {
    const auto own = own_time.find(loop);
    const auto inner = inside.find(loop);
    inside[nest.loops[loop].parent] +=
        (own != own_time.end() ? own->second : 0) + (inner != inside.end() ? inner->second : 0);
  }
  std::vector<int> loops;
  for (int loop = 0; loop < std::ssize(nest.loops); ++loop) {
    if (!inside.contains(loop) ||
        (own_time.contains(loop) && inside[loop] < kMostInside * own_time.at(loop)))
      loops.push_back(loop);
  }
  return loops;
}

bool IsScalarMaths(std::string_view function) {
  static const RE2 kMaths(
      "_*(exp(2|10|m1)?|log(2|10|1p)?|pow|a?(sin|cos|tan)h?|sincos|atan2|erfc?|cbrt|hypot|fmod)"
      "f?(_finite)?(@.*)?");
  return RE2::FullMatch(ForRe2(function), kMaths);
}

}  // namespace loopscope::native
