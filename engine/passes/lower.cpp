#include "passes/lower.h"

#include "ir/visit.h"
#include "runtime/timer.h"

namespace loopscope {

std::vector<LoweringStep> LoweringSteps(const PrimFunc& kernel, Checks checks) {
  std::vector<LoweringStep> steps{{"As written", kernel}};
  const auto run = [&](const char* name, PrimFunc (*pass)(const PrimFunc&)) {
    const int64_t start = HostClockNanos();
    PrimFunc result = pass(steps.back().kernel);
    steps.push_back({name, std::move(result), HostClockNanos() - start});
  };
  run("Scalarise vectors", ScalariseVectors);
  run("Lower blocks", LowerBlocks);
  run("Serialise threads", SerialiseThreads);
  // First each index against its own extent; then, since a view may be larger than the memory
  // under it, each flat index against the allocation.
  if (checks == Checks::kOn) run("Check indices", InsertChecks);
  if (checks == Checks::kOff) {
    run("Apply unroll pragmas", ApplyUnrollPragmas);
    run("Split guarded vectors", SplitGuardedVectors);
    run("Shape vector loops", ShapeVectorLoops);
  }
  run("Flatten buffers", FlattenBuffers);
  if (checks == Checks::kOn) run("Check flat indices", InsertChecks);
  return steps;
}

bool NeedsChecks(const PrimFunc& kernel) {
  return Contains<CheckNode>(LowerForCpu(kernel, Checks::kOn)->body);
}

}  // namespace loopscope
