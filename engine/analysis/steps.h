#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/busy_time.h"
#include "analysis/names.h"
#include "analysis/rank_map.h"

namespace loopscope::inline analysis {

/// What the user may say instead of having it found.
struct StepChoice {
  std::string marker;          ///< The name of the slices that are steps, or that begin them.
  std::optional<int> warm_up;  ///< How many steps of each rank are.
  std::string phase;           ///< Whose steps are averaged, where steps are of several sorts.
  /// The part of the trace to analyse, as times from its start. Steps must lie wholly inside it.
  std::optional<int64_t> from;
  std::optional<int64_t> to;
  /// Regular expressions for the names of more kernels that communicate.
  std::vector<std::string> communication;

  friend bool operator==(const StepChoice&, const StepChoice&) = default;
};

/// One turn of a program's outer loop, on one rank.
struct TraceStep {
  SliceId slice = kNoSlice;
  uint32_t rank = 0;
  uint32_t cycle = 0;
  TimeSpan span;
  bool is_warm_up = false;
  bool is_cut_off = false;     ///< The recording has only a part of it.
  bool is_incomplete = false;  ///< The recording lacks much of the work that it launched.
  std::string phase;           ///< As in `StepPhase`, or empty.
  std::optional<int64_t> tokens;
  SliceId phase_range = kNoSlice;  ///< The slice that gives those two.
  TimeSplit split;

  /// Whether it is part of averages.
  bool is_steady() const { return !is_warm_up && !is_cut_off && !is_incomplete; }
};

struct StepList {
  std::string marker;  ///< Empty if there are no steps.
  /// Whether a step lasts until the next begins, as when a kernel or an instant marks it.
  bool are_periods = false;
  /// Whether a step has the device work of its time, rather than the work that it launched.
  bool are_windows = false;
  /// Whether a step lasts until its work on a GPU ends, since the host does not wait for that.
  bool end_with_work = false;
  /// The share of the device time that is in no step, and was not queued before the recording.
  double share_outside = 0;
  /// Without steps: the name of ranges that would be steps, but only hand work to other threads.
  std::string dispatching_marker;
  std::vector<TraceStep> steps;  ///< In order of their slices.
};

/// By the rules of docs/analyses.md. A marker that the trace lacks is an input error. The steps
/// do not yet have their work or their splits.
StepList FindSteps(const Trace& trace, const std::vector<SliceKind>& kinds, const NameTable& names,
                   const RankMap& ranks, const StepChoice& choice);

}  // namespace loopscope::inline analysis
