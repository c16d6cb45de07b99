#pragma once

#include <array>
#include <vector>

#include "analysis/host_costs.h"

namespace loopscope::inline analysis {

/// Some of the idle time, with what it leads to.
struct IdleShare {
  double ns = 0;
  double count = 0;
  TimeSpan longest;
  SliceId slice = kNoSlice;     ///< Of the longest stretch.
  std::vector<SliceId> slices;  ///< Of all, and of the same sort as `slice`.

  void Add(TimeSpan span, double weight, SliceId at);
};

/// The idle time that passes while the host is in one phase of a training step.
struct PhaseIdle {
  Purpose phase = Purpose::kNone;
  double ns = 0;
  SliceId range = kNoSlice;  ///< The annotation with most of it, if one marks the phase.
};

/// Why nothing was running in some steps. Times are sums over the steps, for a mean device.
struct IdleTime {
  /// The slices are the work that ends each gap.
  std::array<IdleShare, kGapCauses> by_cause;
  /// The time after a sync, by the operator that waited, largest first. The slices are its calls.
  std::vector<IdleShare> by_sync;
  /// The time before a device's first work and after its last.
  IdleShare outside;
  std::vector<PhaseIdle> by_phase;  ///< Largest first.
  /// What the host did. With a device, the first time is that of late launches, and the second
  /// that of late launches after a sync. Without one, the first is the time in which no operator
  /// runs, and the second the rest of the step.
  std::vector<HostCost> host;
  /// The same for `outside`, where that is much of a step and the device is known to be idle.
  std::vector<HostCost> host_outside;

  double gap_ns = 0;
  /// The gaps that describe the late launches: all, or only the late ones if those are the
  /// minority.
  double typical_gaps = 0;
  int64_t median_gap_ns = 0;
  IdleShare short_gaps;  ///< The late parts of gaps of up to a millisecond.

  const IdleShare& of(GapCause cause) const { return by_cause[static_cast<size_t>(cause)]; }
};

/// The outermost operator around a call that blocks for a device, or else that call.
SliceId WaitingOperator(const Analysis& analysis, SliceId wait);

/// `steps` are some or all of the analysis's own.
IdleTime ExplainIdleTime(const Analysis& analysis, std::span<const TraceStep> steps);

}  // namespace loopscope::inline analysis
