#pragma once

#include <string>
#include <vector>

#include "analysis/gpu_report.h"

namespace loopscope {

/// The calls of one name, in an average step.
struct NameCost {
  std::string name;
  double calls = 0;
  double self_ns = 0;
  double gpu_ns = 0;  ///< Of the work that it launched itself.
};

/// Something that costs time, and that someone could change.
struct Finding {
  enum class Kind : uint8_t {
    kHostGaps,  // The first five are in the order of `GapCause`.
    kSyncGaps,
    kStreamGaps,
    kLaunchGaps,
    kUnknownGaps,
    kCommunication,
    kCopies,
    kKernel,
    kOperator,
    kAllocation,
    kOutsideOperators,
    kSlowSteps,
    kStraggler,
    kOutsideGpuWork,
  };

  Kind kind = Kind::kKernel;
  double ns = 0;        ///< In each step.
  double count = 0;     ///< Of gaps or calls in each step, or of slow steps in all.
  std::string subject;  ///< A name, which for gaps is what the host did in the longest.
  SliceId slice = kNoSlice;
  std::optional<TimeSpan> span;  ///< The longest gap, or the slowest step.
};

struct Overview {
  StepStatistics steps;
  std::vector<NameCost> operators;  ///< Most time first: on a GPU if there is one.
  std::vector<NameCost> kernels;
  std::vector<Finding> findings;  ///< Most time first. Each has at least 2% of a step.
  /// Without steps, a kernel that repeats and so could mark them.
  std::string possible_marker;
  bool has_shapes = false;
};

Overview MakeOverview(const Analysis& analysis, size_t most_rows);

/// The slices of a row of the overview.
std::vector<SliceId> SlicesInSteps(const Analysis& analysis, std::string_view name);

}  // namespace loopscope
