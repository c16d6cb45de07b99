#include "passes/lower.h"

#include "ir/printer/script.h"
#include "ir/visit.h"
#include "runtime/timer.h"

namespace loopscope {

void Lowering::Run(const char* name, PrimFunc (*pass)(const PrimFunc&)) {
  const int64_t start = HostClockNanos();
  PrimFunc result = pass(steps.back().kernel);
  steps.push_back({name, std::move(result), HostClockNanos() - start});
}

std::vector<LoweringStep> LoweringSteps(const PrimFunc& kernel, Checks checks) {
  Lowering lowering(kernel);
  lowering.Run("Scalarise vectors", ScalariseVectors);
  lowering.Run("Lower blocks", LowerBlocks);
  lowering.Run("Serialise threads", SerialiseThreads);
  // First each index against its own extent; then, since a view may be larger than the memory
  // under it, each flat index against the allocation.
  if (checks == Checks::kOn) lowering.Run("Check indices", InsertChecks);
  if (checks == Checks::kOff) {
    lowering.Run("Apply unroll pragmas", ApplyUnrollPragmas);
    lowering.Run("Split guarded vectors", SplitGuardedVectors);
    lowering.Run("Shape vector loops", ShapeVectorLoops);
  }
  lowering.Run("Flatten buffers", FlattenBuffers);
  if (checks == Checks::kOn) lowering.Run("Check flat indices", InsertChecks);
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

}  // namespace loopscope
