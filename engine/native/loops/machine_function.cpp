#include "native/loops/machine_function.h"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>

#include "native/loops/shared_headers.h"
#include "native/loops/vector_width.h"

namespace loopscope::native {
namespace {

std::vector<Instruction> WithTrapsMarked(std::vector<Instruction> code, Callees& callees) {
  std::vector<uint64_t> targets;
  for (const Instruction& one : code) {
    if (one.target) targets.push_back(*one.target);
  }
  std::ranges::sort(targets);
  // If nothing but the call leads to the next instruction, the call must return.
  for (size_t index = 0; index + 1 < code.size(); ++index) {
    const Instruction& next = code[index + 1];
    if (code[index].flow == Instruction::Flow::kCall &&
        (next.is_padding || std::ranges::binary_search(targets, next.address)) &&
        callees.Of(code[index]).never_returns)
      code[index].flow = Instruction::Flow::kTrap;
  }
  return code;
}

}  // namespace

bool OnlyPauses(std::span<const Instruction> code) {
  constexpr size_t kMostInstructions = 100;
  // A pause in a loop is that of a lock, and the rest of such a function is work.
  const auto pause = std::ranges::find_if(code, &Instruction::is_pause);
  const auto jump = std::find_if(pause, code.end(), [](const Instruction& one) {
    return one.flow != Instruction::Flow::kNext;
  });
  return code.size() <= kMostInstructions && jump != code.end() &&
         jump->flow == Instruction::Flow::kLeave;
}

const Callees::Callee& Callees::Of(const Instruction& call) {
  static const Callee kUnknown;
  static const RE2 kNeverReturns(
      "abort|_?exit|_*(sig)?longjmp(_chk)?|_Unwind_Resume|__(assert|stack_chk|chk)_fail|"
      "__cxa_(re)?throw.*|std::__throw_.*|std::terminate|c10::detail::torch.*Fail");
  constexpr uint64_t kMostBytes = 2048;
  const std::optional<uint64_t> key = call.target ? call.target : call.slot;
  if (binary_ == nullptr || !key) return kUnknown;
  const auto [known, is_new] = known_.try_emplace(*key);
  Callee& callee = known->second;
  if (!is_new) return callee;
  const std::optional<FunctionBounds> bounds =
      call.target ? binary_->FunctionAt(*key) : std::nullopt;
  callee.name = bounds ? bounds->name : binary_->NameOfSlot(*key);
  callee.name = callee.name.substr(0, callee.name.find('@'));
  callee.never_returns = RE2::FullMatch(callee.name, kNeverReturns);
  callee.only_waits = callee.name == "sched_yield";
  if (!bounds || bounds->begin != *key || bounds->end - bounds->begin > kMostBytes) return callee;
  const std::vector<Instruction> code =
      tools_.Decode(binary_->BytesAt(*key, bounds->end - *key), *key, false);
  const auto leaves = [&](const Instruction& one) {
    using enum Instruction::Flow;
    return one.flow == kLeave || one.flow == kTableJump ||
           (one.flow != kCall && one.target && !InstructionAt(code, *one.target));
  };
  callee.never_returns |= !code.empty() && std::ranges::none_of(code, leaves);
  callee.only_waits |= OnlyPauses(code);
  return callee;
}

MachineFunction::MachineFunction(std::vector<Instruction> instructions, Callees& callees)
    : code(WithTrapsMarked(std::move(instructions), callees)), graph(code), nest(graph) {
  // Without text, only whether an instruction is in any loop is wanted.
  if (!code.empty() && !code[0].mnemonic.empty()) SplitSharedHeaders(code, graph, nest);
}

LoopContent::LoopContent(const MachineFunction& function, int loop, Callees& callees) {
  static const RE2 kArithmetic(
      "v?(add|sub|mul|div|sqrt|min|max|fn?m(?:add|sub))(?:132|213|231)?[ps][sdh]");
  VectorWidth width;
  int with_vectors = 0;
  for (const BlockId block : function.nest.loops[loop].blocks) {
    if (function.nest.innermost[block] != loop) continue;
    for (size_t index = function.graph[block].first; index < function.graph[block].end; ++index) {
      const Instruction& one = function.code[index];
      if (one.is_padding) continue;
      ++instructions;
      ++mnemonics[one.mnemonic];
      loads += one.loads ? 1 : 0;
      stores += one.stores ? 1 : 0;
      pauses |= one.is_pause;
      width.Add(one.mnemonic, one.operands);
      with_vectors += one.operands.find("mm") != std::string::npos ? 1 : 0;
      if (std::string stem; RE2::FullMatch(one.mnemonic, kArithmetic, &stem)) {
        arithmetic.insert(stem.starts_with('f') ? "fma" : stem);
        ++operations;
      }
      if (one.flow != Instruction::Flow::kCall) continue;
      const Callees::Callee& callee = callees.Of(one);
      if (!callee.name.empty()) calls.insert(callee.name);
      pauses |= callee.only_waits;
    }
  }
  // Scalar code also copies a structure through a vector register now and then.
  const bool is_incidental = operations == 0 && (4 * with_vectors < instructions || pauses);
  vector_bits = is_incidental ? 0 : width.bits().value_or(0);
}

std::string LoopContent::Operations() const {
  // A vector form of expf is called _ZGVdN8v_expf.
  static const RE2 kVectorForm("^_ZGV[a-z][NM][0-9]+[a-z0-9]+_");
  std::vector<std::string> words(arithmetic.begin(), arithmetic.end());
  if (stores > 0 && calls.empty()) words.emplace_back("store");  // Around a call, they are spills.
  for (const std::string& callee : calls)
    RE2::Replace(&words.emplace_back(callee), kVectorForm, "");
  return fmt::to_string(fmt::join(words, " "));
}

}  // namespace loopscope::native
