#pragma once

#include "attribution/attribution.h"
#include "diagnose/diagnose.h"
#include "diagnose/machine_loops.h"

namespace loopscope::diagnose {

/// What the rules know of a kernel.
struct KernelEvidence {
  const RunKernel& kernel;
  const SizeBindings& sizes;
  const CacheModel& model;
  const native::BinaryTools& tools;
};

/// A loop of the source that is an innermost loop of the machine code, and takes much of the run.
struct HotLoop {
  const ForNode* loop = nullptr;  ///< In the cache model's kernel.
  const MachineLoop& machine;     ///< Its version with the most samples.
  double share = 0;               ///< Of the run, in all its versions.
  double maths_share = 0;         ///< Of its own time.
  LoopFacts facts;
  std::optional<double> cycles;  ///< Measured, for one iteration.
  std::optional<int64_t> iterations_per_trip;
  std::vector<std::string> remarks;
};

/// Each piece has its kind, message and remedy. Its gain is a share of the loop's own time.
std::vector<Advice> AdviseOnLoop(const KernelEvidence& evidence, const HotLoop& hot);
/// These add to what `AdviseOnLoop` finds in the machine code.
std::optional<Advice> CheckStrides(const KernelEvidence& evidence, const HotLoop& hot);
std::optional<Advice> CheckGathers(const KernelEvidence& evidence, const HotLoop& hot);
std::optional<Advice> CheckCapacity(const KernelEvidence& evidence, const HotLoop& hot);
/// Of a whole kernel, whose nests pass buffers to each other that no cache holds.
std::optional<Advice> CheckIntermediates(const KernelEvidence& evidence);
std::optional<Advice> CheckThreads(const ForNode& loop, const LoopTime& time, int threads);

/// The cycles that bringing the data of one iteration to the core takes at usual bandwidths.
double MemoryCycles(const KernelEvidence& evidence, const HotLoop& hot);
/// "B[k, j]".
std::string TextOf(const CacheModel::Stream& stream);

}  // namespace loopscope::diagnose
