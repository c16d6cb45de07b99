#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/busy_time.h"
#include "analysis/names.h"
#include "analysis/rank_map.h"

namespace loopscope {

/// What the user may say instead of having it found.
struct StepChoice {
  std::string marker;          ///< The name of the slices that are steps, or that begin them.
  std::optional<int> warm_up;  ///< How many steps of each rank are.

  friend bool operator==(const StepChoice&, const StepChoice&) = default;
};

/// One turn of a program's outer loop, on one rank.
struct TraceStep {
  SliceId slice = kNoSlice;
  uint32_t rank = 0;
  TimeSpan span;
  bool is_warm_up = false;
  bool is_cut_off = false;  ///< The recording has only a part of it.
  TimeSplit split;

  /// Whether it is part of averages.
  bool is_steady() const { return !is_warm_up && !is_cut_off; }
};

struct StepList {
  std::string marker;  ///< Empty if there are no steps.
  /// Whether a step lasts until the next begins, as when a kernel or an instant marks it.
  bool are_periods = false;
  bool are_on_gpu = false;
  /// Whether a step lasts until its work on a GPU ends, since the host does not wait for that.
  bool end_with_work = false;
  std::vector<TraceStep> steps;  ///< In order of time, and without their splits.
};

/// By the rules of docs/analyses.md. A marker that the trace lacks is an input error.
StepList FindSteps(const Trace& trace, const std::vector<SliceRole>& roles, const NameTable& names,
                   const RankMap& ranks, const StepChoice& choice);

}  // namespace loopscope
