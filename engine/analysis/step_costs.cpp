#include "analysis/step_costs.h"

#include <map>
#include <unordered_map>
#include <utility>

#include "analysis/background_threads.h"

namespace loopscope::inline analysis {
namespace {

// Numbers keys in order of their first appearance. A program repeats itself, so the key that last
// followed the one before is tried first, which saves nearly every look-up.
class CostIndex {
 public:
  using Key = std::pair<uint64_t, uint64_t>;

  int32_t NumberOf(const Key& key) {
    if (entries_.empty()) entries_.push_back({known_.emplace(key, 0).first->first});
    int32_t number = entries_[last_].next;
    if (entries_[number].key != key) {
      number = known_.try_emplace(key, static_cast<int32_t>(entries_.size())).first->second;
      if (number == std::ssize(entries_)) entries_.push_back({key});
      entries_[last_].next = number;
    }
    return last_ = number;
  }

 private:
  struct Entry {
    Key key;
    int32_t next = 0;
  };
  struct Hash {
    size_t operator()(const Key& key) const { return key.first * 0x9E3779B97F4A7C15 + key.second; }
  };

  std::unordered_map<Key, int32_t, Hash> known_;
  std::vector<Entry> entries_;
  int32_t last_ = 0;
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

void AddCostsOfTables(const Trace& trace, bool with_shapes, std::vector<StepCost>& costs) {
  for (const Table& table : trace.tables) {
    if (table.holds == Table::Holds::kNoTimes ||
        (table.holds == Table::Holds::kLaunches && trace.size() > 0))
      continue;
    for (const Table::Row& row : table.rows)
      costs.push_back({.name = row.name,
                       .shape = with_shapes ? row.shape : "",
                       .is_on_gpu = table.holds != Table::Holds::kOperators,
                       .calls = static_cast<double>(row.count),
                       .total_ns = static_cast<double>(row.total_ns)});
  }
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

  CostIndex known;
  // The sample that each cost is adding to. Here they lie side by side, and stay in the cache.
  std::vector<StepCost::InSample> open;
  const auto add = [&](SliceId slice, SliceId launcher) {
    const bool is_on_gpu = IsDeviceWork(analysis.Kind(slice));
    const uint32_t origin = launcher != kNoSlice ? of_slice[launcher] : trace.Frame(slice);
    const int32_t index =
        known.NumberOf({PairKey(analysis.names().IdOf(slice), with_shapes ? shapes.IdOf(slice) : 0),
                        PairKey(is_on_gpu ? 1 : 0, origin)});
    if (index == std::ssize(costs))
      costs.push_back({slice, analysis.names().Of(slice), with_shapes ? shapes.Of(slice) : "",
                       is_on_gpu, launcher});
    StepCost& cost = costs[of_slice[slice] = index];
    const double weight = analysis.WeightOf(slice);
    const double ns = weight * static_cast<double>(trace.slices.self[slice]);
    cost.calls += weight;
    cost.total_ns += ns;
    const int32_t sample = sample_of[analysis.StepOf(slice)];
    if (sample < 0) return;
    if (std::ssize(open) <= index) open.resize(index + 1, {.sample = -1});
    StepCost::InSample& part = open[index];
    if (part.sample != sample) {
      if (part.sample >= 0) cost.by_sample.push_back(part);
      part = {.sample = sample};
    }
    part.calls += static_cast<float>(weight);
    part.ns += ns;
  };
  // A background thread fills every step, so its time would only follow the change of the step.
  const std::vector<bool> is_background = FindBackgroundThreads(analysis);
  for (const SliceId slice : trace.ids()) {
    if (!analysis.IsInStep(slice) || IsDeviceWork(analysis.Kind(slice))) continue;
    if (is_background[trace.slices.track[slice]]) {
      omits_background_threads = true;
    } else {
      add(slice, kNoSlice);
    }
  }
  for (const GpuDevice& device : analysis.devices()) {
    for (const auto& [launch, work] : device.work) {
      if (analysis.IsInStep(work) && analysis.WeightOf(work) > 0)
        add(work, analysis.OperatorAround(launch));
    }
  }
  for (size_t index = 0; index < open.size(); ++index) {
    if (open[index].sample >= 0) costs[index].by_sample.push_back(open[index]);
  }
  AddCostsOfTables(trace, with_shapes, costs);
}

}  // namespace loopscope::inline analysis
