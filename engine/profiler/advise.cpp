#include "profiler/advise.h"

#include <map>

#include "ir/visit.h"
#include "passes/races.h"

namespace loopscope::inline profiler {
namespace {

// The loop that calls a maths function at this place, or null. It is the innermost around the call,
// unless the place names one further out, to which the call was hoisted.
const ForNode* LoopWithMathsAt(const PrimFunc& kernel, int line, FrameId frame) {
  const ForNode* found = nullptr;
  WalkNodes<ForNode>(kernel->body, [&](const ForNode& loop) {
    if (found != nullptr && found->origin.frame() == frame) return;
    WalkNodes<StmtNode>(loop.body, [&](const StmtNode& stmt) {
      if (stmt.origin.position.line != line) return;
      WalkNodes<CallNode>(Stmt(&stmt), [&](const CallNode& call) {
        if (IsMathFunction(call.op)) found = &loop;
      });
    });
  });
  return found;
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
  // By line and frame. A call has the samples of the function that it calls.
  std::map<std::pair<int, FrameId>, int64_t> in_calls;
  for (const AddressRange& one : instructions) {
    if (one.is_call && one.row < code.vector_bits.size() && code.vector_bits[one.row] == 0)
      in_calls[{one.origin.position.line, one.origin.frame()}] += code.samples.at(one.row);
  }
  for (const auto& [place, count] : in_calls) {
    const auto [line, frame] = place;
    const double share = static_cast<double>(count) / static_cast<double>(samples);
    const ForNode* loop = count >= kLeastSamples && share >= kLeastShare
                              ? LoopWithMathsAt(kernel, line, frame)
                              : nullptr;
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

}  // namespace loopscope::inline profiler
