#include "analysis/replay/prediction.h"

#include "analysis/replay/replayed_times.h"
#include "support/parallel.h"
#include "trace/combine.h"

namespace loopscope::inline analysis {

Prediction Predict(const ReplayGraph& graph, std::span<const WhatIf> changes) {
  const std::vector<TraceStep>& steps = graph.analysis().steps();
  Prediction prediction;
  for (const TraceStep& step : steps)
    prediction.measured_ns +=
        static_cast<double>(step.span.length()) / static_cast<double>(steps.size());
  Together(
      [&] {
        Scenario scenario(graph);
        prediction.replayed_ns = ReplayedTimes(graph, scenario).mean_step_ns();
        scenario.RemoveUnexplainedDelays();
        prediction.unexplained_ns =
            std::max(0.0, prediction.replayed_ns - ReplayedTimes(graph, scenario).mean_step_ns());
      },
      [&] {
        Scenario scenario(graph);
        for (const WhatIf& change : changes) prediction.matches.push_back(scenario.Add(change));
        const ReplayedTimes times(graph, scenario);
        prediction.steps = times.steps();
        const bool is_sound = changes.empty() || graph.is_connected() || graph.programs().empty();
        if (is_sound && std::ranges::none_of(prediction.matches, [](const Scenario::Matches& one) {
              return 2 * one.unreplayed_ns > one.ns;
            }))
          prediction.predicted_ns = times.mean_step_ns();
      });
  return prediction;
}

PredictedTimeline PredictTimeline(const ReplayGraph& graph, std::span<const WhatIf> changes) {
  constexpr int64_t kNeighbours = 2;
  const Analysis& analysis = graph.analysis();
  const Trace& trace = analysis.trace();
  Scenario scenario(graph);
  for (const WhatIf& change : changes) scenario.Add(change);
  ReplayedTimes times(graph, scenario);
  const size_t median = analysis.MedianStep();
  const TimeSpan recorded = analysis.steps()[median].span;
  const TimeSpan predicted = times.steps()[median];
  const int64_t margin = kNeighbours * std::max(recorded.length(), predicted.length());
  const TimeSpan shown{predicted.begin - margin, predicted.end + margin};
  return {Retimed(trace,
                  [&](SliceId slice) -> std::optional<NewTimes> {
                    const std::optional<TimeSpan> span = times.SpanOfSlice(slice);
                    if (!span || span->Overlap(shown) == 0) return std::nullopt;
                    return NewTimes{span->begin, span->length()};
                  }),
          recorded, predicted};
}

}  // namespace loopscope::inline analysis
