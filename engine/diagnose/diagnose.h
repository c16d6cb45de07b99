#pragma once

#include <span>
#include <vector>

#include "backend/backend.h"
#include "ir/integer_ops.h"
#include "record/record.h"

// Says why the hot loops of a run are slow, and what to change.

namespace loopscope::diagnose {

/// A kernel of the run, whose code is still loaded.
struct RunKernel {
  PrimFunc source;
  const CompiledKernel& compiled;
  Backend& backend;
  /// Its sizes in one step, each with the number of calls that had them.
  std::vector<std::pair<SizeBindings, int64_t>> calls;
};

/// Adds to the record of a run each kernel's traffic, the analyses of its hot loops, and advice.
void Diagnose(std::span<const RunKernel> kernels, Record& record);

/// One piece for each parallel loop that races, or may race, with these sizes.
std::vector<Advice> AdviseOnRaces(const PrimFunc& kernel, const SizeBindings& sizes);

}  // namespace loopscope::diagnose
