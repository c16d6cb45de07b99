#include "passes/lower.h"

#include <cstdlib>

#include "arith/accesses.h"
#include "ir/printer/script.h"
#include "ir/verify.h"
#include "ir/visit.h"
#include "runtime/timer.h"

namespace loopscope::inline passes {
namespace {

// The operands of a processor's intrinsic must stay vectors. A buffer of vectors cannot, and then
// the intrinsic is computed lane by lane.
bool KeepsVectors(const PrimFunc& kernel) {
  bool has_intrinsic = false;
  WalkNodes<CallNode>(kernel->body, [&](const CallNode& call) {
    has_intrinsic |= call.op == Intrinsic::kProcessor;
  });
  if (!has_intrinsic) return false;
  const auto is_of_vectors = [](const auto& one) {
    return one.buffer && one.buffer->dtype.lanes() > 1;
  };
  return std::ranges::none_of(arith::ListAccesses(kernel->body), is_of_vectors) &&
         std::ranges::none_of(kernel->params,
                              [&](const Param& one) { return is_of_vectors(*one); });
}

}  // namespace

void Lowering::Run(const char* name, PrimFunc (*pass)(const PrimFunc&)) {
  const int64_t start = HostClockNanos();
  PrimFunc result = pass(steps.back().kernel);
  steps.push_back({name, std::move(result), HostClockNanos() - start});
  if (std::getenv("LOOPSCOPE_VERIFY_IR") == nullptr) return;
  if (const std::optional<std::string> fault = FindMalformation(steps.back().kernel))
    throw MisuseError("after the pass '{}', {} is ill-formed: {}", name, steps[0].kernel->name,
                      *fault);
}

std::vector<LoweringStep> LoweringSteps(const PrimFunc& kernel, Checks checks) {
  Lowering lowering(kernel);
  if (checks == Checks::kOn || !KeepsVectors(kernel))
    lowering.Run("Scalarise vectors", ScalariseVectors);
  lowering.Run("Lower blocks", LowerBlocks);
  lowering.Run("Serialise threads", SerialiseThreads);
  if (checks == Checks::kOn) {
    lowering.Run("Serialise scratch loops", SerialiseScratchLoops);
    // First each index against its own extent; then, since a view may be larger than the memory
    // under it, each flat index against the allocation.
    lowering.Run("Check indices", InsertChecks);
    lowering.Run("Inline indices", InlineIndices);
    lowering.Run("Flatten buffers", FlattenBuffers);
    lowering.Run("Check flat indices", InsertChecks);
    return std::move(lowering.steps);
  }
  lowering.Run("Inline indices", InlineIndices);
  lowering.Run("Simplify indices", SimplifyIndices);
  lowering.Run("Compact scratch", CompactScratch);
  lowering.Run("Split guarded vectors", SplitGuardedVectors);
  lowering.Run("Shape vector loops", ShapeVectorLoops);
  lowering.Run("Flatten buffers", FlattenBuffers);
  lowering.Run("Simplify flat indices", SimplifyIndices);
  lowering.Run("Vectorize loops", VectorizeLoops);
  lowering.Run("Apply unroll pragmas", ApplyUnrollPragmas);
  lowering.Run("Decide unrolled conditions", DecideUnrolledConditions);
  return std::move(lowering.steps);
}

std::vector<Listing> ListSteps(std::span<const LoweringStep> steps) {
  std::vector<Listing> listings;
  for (const LoweringStep& step : steps) {
    Listing& listing = listings.emplace_back(PrintListing({step.kernel}, Dialect::kClassic));
    listing.title = step.pass;
    listing.nanos = step.nanos;
  }
  return listings;
}

bool NeedsChecks(const PrimFunc& kernel) {
  return Contains<CheckNode>(LowerForCpu(kernel, Checks::kOn)->body);
}

}  // namespace loopscope::inline passes
