#pragma once

#include <string>
#include <vector>

#include "analysis/finding.h"
#include "analysis/gpu_report.h"
#include "analysis/name_totals.h"

namespace loopscope::inline analysis {

/// What an average step has of the device's work and of its gaps.
struct WorkFacts {
  double work_ns = 0;        ///< The sum over all pieces of work.
  double attributed_ns = 0;  ///< The part of that which has an operator.
  double replays = 0;        ///< Of graphs.
  double replayed_pieces = 0;
  double replayed_ns = 0;
  int64_t median_kernel_ns = 0;
  double gaps = 0;
  double gap_ns = 0;
  int64_t median_gap_ns = 0;
  double python_calls = 0;
  /// The share of all device time that is in no step, not even one that is left out.
  double share_outside_steps = 0;
};

struct Overview {
  StepStatistics steps;
  std::vector<NameCost> operators;  ///< Most time first: on a device if there is one.
  std::vector<NameCost> kernels;
  /// Those about memory come first, and then those with the largest gain. Each of those has at
  /// least 2% of a step. There are none if the trace has a device that is not understood.
  std::vector<Finding> findings;
  std::vector<PhaseIdle> idle_by_phase;  ///< In an average step, largest first.
  WorkFacts work;
  /// Without steps, a kernel that repeats and so could mark them.
  std::string possible_marker;
  bool has_shapes = false;
};

Overview MakeOverview(const Analysis& analysis, size_t most_rows);

}  // namespace loopscope::inline analysis
