#pragma once

#include <optional>
#include <vector>

#include "analysis/replay/scenario.h"

namespace loopscope::inline analysis {

/// How long an average step would take after some changes.
struct Prediction {
  double measured_ns = 0;
  double replayed_ns = 0;  ///< With nothing changed.
  /// There is none if a change acts mostly on threads whose effect on the step is not known, or if
  /// the trace does not tie its devices to its host.
  std::optional<double> predicted_ns;
  /// How much of the replayed step is due to waits without a recorded cause. A replay keeps those.
  double unexplained_ns = 0;
  std::vector<Scenario::Matches> matches;  ///< One for each change.
  std::vector<TimeSpan> steps;             ///< As predicted, one for each of the analysis's.
};

/// The analysis must have steps, or at least a timeline.
Prediction Predict(const ReplayGraph& graph, std::span<const WhatIf> changes);

/// The median step and its neighbours, as they are predicted.
struct PredictedTimeline {
  Trace trace;
  TimeSpan recorded_step;
  TimeSpan predicted_step;
};

PredictedTimeline PredictTimeline(const ReplayGraph& graph, std::span<const WhatIf> changes);

}  // namespace loopscope::inline analysis
