#include "profiler/advise.h"

#include <map>

#include "ir/visit.h"
#include "passes/races.h"

namespace loopscope {
namespace {

// The innermost loop around a call of a maths function on this line, or null.
const ForNode* LoopWithMathsOn(const PrimFunc& kernel, int line) {
  const ForNode* innermost = nullptr;
  WalkNodes<ForNode>(kernel->body, [&](const ForNode& loop) {
    WalkNodes<StmtNode>(loop.body, [&](const StmtNode& stmt) {
      if (stmt.origin.position.line != line) return;
      WalkNodes<CallNode>(Stmt(&stmt), [&](const CallNode& call) {
        if (IsMathFunction(call.op)) innermost = &loop;
      });
    });
  });
  return innermost;
}

}  // namespace

std::vector<Advice> AdviseOnRaces(const PrimFunc& kernel, const SizeBindings& sizes) {
  std::vector<Advice> advice;
  for (const Race& race : FindRaces(kernel, sizes)) {
    advice.push_back({AdviceKind::kRace, kernel->name, race.loop.position.line, race.var,
                      race.loop.frame(), race.message, race.remedy});
  }
  return advice;
}

std::vector<Advice> AdviseOnScalarMaths(const PrimFunc& kernel,
                                        std::span<const AddressRange> instructions,
                                        const Listing& code, int64_t samples) {
  constexpr double kLeastShare = 0.2;
  constexpr int64_t kLeastSamples = 20;
  std::vector<Advice> advice;
  // Nobody can edit the kernel of an operator.
  if (kernel->attrs.Get(kFromOperators)) return advice;
  std::map<int, int64_t>
      in_calls;  // By line. A call has the samples of the function that it calls.
  for (const AddressRange& one : instructions) {
    if (one.is_call && one.row < code.vector_bits.size() && code.vector_bits[one.row] == 0)
      in_calls[one.origin.position.line] += code.samples.at(one.row);
  }
  for (const auto& [line, count] : in_calls) {
    const double share = static_cast<double>(count) / static_cast<double>(samples);
    const ForNode* loop =
        count >= kLeastSamples && share >= kLeastShare ? LoopWithMathsOn(kernel, line) : nullptr;
    if (loop == nullptr) continue;
    advice.push_back(
        {AdviceKind::kScalarMaths, kernel->name, loop->origin.position.line, loop->loop_var->name,
         loop->origin.frame(),
         fmt::format("{:.0f}% of the samples are in maths functions that line {} calls for one "
                     "element at a time, as it would in TVM",
                     100 * share, line),
         "compute the function less often, or write it as a polynomial, which can be vectorised"});
  }
  return advice;
}

}  // namespace loopscope
