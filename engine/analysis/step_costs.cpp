#include "analysis/step_costs.h"

#include <map>
#include <unordered_map>
#include <utility>

namespace loopscope::inline analysis {
namespace {

struct CostKeyHash {
  size_t operator()(const std::pair<uint64_t, uint64_t>& key) const {
    return key.first * 0x9E3779B97F4A7C15 + key.second;
  }
};

// For each step, the turn of the job that it is part of, or -1. Ranks move together, so their steps
// are not independent. They are counted from the end, since their warm-ups may differ.
std::vector<int32_t> TurnOfEachStep(const Analysis& analysis) {
  std::map<uint32_t, int32_t> left;
  for (const TraceStep& step : analysis.steps()) ++left[step.rank];
  int32_t turns = std::numeric_limits<int32_t>::max();
  for (const auto& [rank, count] : left) turns = std::min(turns, count);
  std::vector<int32_t> turn_of;
  turn_of.reserve(analysis.steps().size());
  for (const TraceStep& step : analysis.steps())
    turn_of.push_back(std::max(-1, turns - left[step.rank]--));
  return turn_of;
}

}  // namespace

StepCosts::StepCosts(const Analysis& analysis, bool with_shapes)
    : of_slice(analysis.trace().size(), -1) {
  const Trace& trace = analysis.trace();
  const ShapeTable& shapes = analysis.shapes();
  std::vector<int32_t> sample_of = TurnOfEachStep(analysis);
  for (size_t step = 0; step < sample_of.size(); ++step) {
    if (sample_of[step] < 0) continue;
    turns.resize(std::max<size_t>(turns.size(), sample_of[step] + 1));
    turns[sample_of[step]] = std::max(turns[sample_of[step]], analysis.steps()[step].span.length());
  }
  const auto stride =
      static_cast<int32_t>(std::max<size_t>(1, (turns.size() + kMaxSamples - 1) / kMaxSamples));
  samples = turns.size() / stride;
  for (int32_t& turn : sample_of)
    turn = turn >= 0 && std::cmp_less(turn / stride, samples) ? turn / stride : -1;
  steps_in_sample = static_cast<double>(std::ranges::count(sample_of, 0));

  std::unordered_map<std::pair<uint64_t, uint64_t>, int32_t, CostKeyHash> known;
  const auto add = [&](SliceId slice, SliceId launcher) {
    const bool is_on_gpu = IsDeviceWork(analysis.Kind(slice));
    const uint32_t origin = launcher != kNoSlice ? of_slice[launcher] : trace.Frame(slice);
    const auto [index, is_new] = known.try_emplace(
        {PairKey(analysis.names().IdOf(slice), with_shapes ? shapes.IdOf(slice) : 0),
         PairKey(is_on_gpu ? 1 : 0, origin)},
        static_cast<int32_t>(costs.size()));
    if (is_new)
      costs.push_back({slice, analysis.names().Of(slice), with_shapes ? shapes.Of(slice) : "",
                       is_on_gpu, launcher});
    StepCost& cost = costs[of_slice[slice] = index->second];
    const double weight = analysis.WeightOf(slice);
    const double ns = weight * static_cast<double>(trace.slices.self[slice]);
    cost.calls += weight;
    cost.total_ns += ns;
    const int32_t sample = sample_of[analysis.StepOf(slice)];
    if (sample < 0) return;
    if (cost.by_sample.empty() || cost.by_sample.back().sample != sample)
      cost.by_sample.push_back({.sample = sample});
    cost.by_sample.back().calls += static_cast<float>(weight);
    cost.by_sample.back().ns += ns;
  };
  for (const SliceId slice : trace.ids()) {
    if (analysis.IsInStep(slice) && !IsDeviceWork(analysis.Kind(slice))) add(slice, kNoSlice);
  }
  for (const GpuDevice& device : analysis.devices()) {
    for (const auto& [launch, work] : device.work) {
      if (analysis.IsInStep(work) && analysis.WeightOf(work) > 0)
        add(work, analysis.OperatorAround(launch));
    }
  }
  for (const Table& table : trace.tables) {
    if (table.holds == Table::Holds::kNoTimes ||
        (table.holds == Table::Holds::kLaunches && trace.size() > 0))
      continue;
    for (const Table::Row& row : table.rows)
      costs.push_back({.name = row.name,
                       .shape = with_shapes ? row.shape : "",
                       .calls = static_cast<double>(row.count),
                       .total_ns = static_cast<double>(row.total_ns)});
  }
}

}  // namespace loopscope::inline analysis
