#include "analysis/step_habits.h"

#include "analysis/statistics.h"

namespace loopscope::inline analysis {

std::vector<Habits> FindHabits(const Analysis& analysis, std::span<const TraceStep> steps,
                               const IdleTime& idle) {
  const Trace& trace = analysis.trace();
  std::vector<Habits> habits(analysis.ranks().size());
  std::vector<bool> has_device(habits.size());
  std::vector<bool> is_wanted(analysis.steps().size());
  for (const TraceStep& step : steps) {
    has_device[step.rank] = !analysis.work().DevicesOf(step.cycle).empty();
    habits[step.rank][{}] += static_cast<double>(step.split.compute_ns + step.split.copy_ns);
    const auto same = std::ranges::equal_range(analysis.steps(), step.slice, {}, &TraceStep::slice);
    for (const TraceStep& one : same) is_wanted[&one - analysis.steps().data()] = true;
  }
  const auto add = [&](const HostCost& cost) {
    const bool counts_all = has_device[cost.rank] || IsHoldUp(cost.activity);
    const std::string name = cost.slice != kNoSlice && cost.activity != HostActivity::kDispatch
                                 ? analysis.names().Of(cost.slice)
                                 : "";
    habits[cost.rank][{Habit::Kind::kHost, cost.activity, name}] +=
        counts_all ? cost.ns() : cost.first_ns;
  };
  std::ranges::for_each(idle.host, add);
  std::ranges::for_each(idle.host_outside, add);
  std::vector<std::vector<double>> by_name(habits.size());
  for (const SliceId slice : trace.ids()) {
    if (!analysis.IsInStep(slice) || !is_wanted[analysis.StepOf(slice)]) continue;
    const uint32_t rank = analysis.RankOf(slice);
    const SliceKind kind = analysis.Kind(slice);
    const bool is_work = has_device[rank] ? kind == SliceKind::kCompute || kind == SliceKind::kCopy
                                          : kind == SliceKind::kOperator;
    if (!is_work) continue;
    by_name[rank].resize(analysis.names().size());
    by_name[rank][analysis.names().IdOf(slice)] +=
        analysis.WeightOf(slice) * static_cast<double>(trace.slices.self[slice]);
  }
  for (size_t rank = 0; rank < habits.size(); ++rank) {
    for (StringId name = 0; name < by_name[rank].size(); ++name) {
      if (by_name[rank][name] > 0)
        habits[rank][{.kind = Habit::Kind::kWork, .name = analysis.names()[name]}] =
            by_name[rank][name];
    }
  }
  return habits;
}

void AddHabits(Habits& habits, const Habits& more, double factor) {
  for (const auto& [habit, ns] : more) habits[habit] += factor * ns;
}

std::optional<Excess> ExplainExcess(const Habits& slow, std::span<const Habits> others,
                                    double extra_ns) {
  // One name is more useful than "all work", as long as it has most of the difference.
  constexpr double kShareOfAllWork = 0.6;
  std::optional<Excess> largest;
  double largest_merit = extra_ns / 3 * kShareOfAllWork;
  for (const auto& [habit, ns] : slow) {
    std::vector<double> times;
    times.reserve(others.size());
    for (const Habits& other : others) {
      const auto same = other.find(habit);
      times.push_back(same != other.end() ? same->second : 0);
    }
    const double excess = ns - SpreadOf(std::move(times)).median;
    const double merit = habit.kind == Habit::Kind::kAllWork ? kShareOfAllWork * excess : excess;
    if (merit <= largest_merit || excess < extra_ns / 3) continue;
    largest_merit = merit;
    largest = {habit, excess};
  }
  return largest;
}

}  // namespace loopscope::inline analysis
