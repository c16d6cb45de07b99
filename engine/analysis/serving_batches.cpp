#include "analysis/serving_batches.h"

#include <map>

namespace loopscope::inline analysis {

std::vector<ServingBatch> FindServingBatches(const Analysis& analysis) {
  std::map<std::pair<std::string, std::optional<int64_t>>, std::vector<TraceStep>> groups;
  for (const TraceStep& step : analysis.marked().steps) {
    const StepPhase* range = RowOf(analysis.trace().meaning.phases, step.phase_range);
    if (!step.is_steady() || !StepPhase::IsOfServing(step.phase) || range == nullptr) continue;
    std::optional<int64_t> requests;
    if (range->prefill_requests && range->decode_requests)
      requests = *range->prefill_requests + *range->decode_requests;
    groups[{step.phase, requests}].push_back(step);
  }
  std::vector<ServingBatch> batches;
  for (const auto& [key, steps] : groups) {
    const StepStatistics statistics = StatisticsOf(steps);
    ServingBatch batch{key.first,
                       key.second,
                       {},
                       statistics.median_ns,
                       static_cast<double>(statistics.mean.total_ns())};
    double tokens = 0;
    for (const TraceStep& step : steps) {
      batch.steps.push_back(step.slice);
      tokens += static_cast<double>(step.tokens.value_or(0));
    }
    if (std::ranges::all_of(steps, [](const TraceStep& step) { return step.tokens.has_value(); }))
      batch.tokens = tokens / static_cast<double>(steps.size());
    batches.push_back(std::move(batch));
  }
  return batches;
}

}  // namespace loopscope::inline analysis
