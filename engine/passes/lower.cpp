#include "passes/lower.h"

#include "ir/visit.h"

namespace loopscope {

PrimFunc LowerForCpu(const PrimFunc& kernel, Checks checks) {
  const PrimFunc loops = SerialiseThreads(LowerBlocks(kernel));
  if (checks == Checks::kOff) return FlattenBuffers(loops);
  // First each index against its own extent; then, since a view may be larger than the memory
  // under it, each flat index against the allocation.
  return InsertChecks(FlattenBuffers(InsertChecks(loops)));
}

bool NeedsChecks(const PrimFunc& kernel) {
  bool found = false;
  WalkNodes<CheckNode>(LowerForCpu(kernel, Checks::kOn)->body,
                       [&](const CheckNode& /*check*/) { found = true; });
  return found;
}

}  // namespace loopscope
