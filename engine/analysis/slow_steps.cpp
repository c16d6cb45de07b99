#include "analysis/slow_steps.h"

#include "analysis/statistics.h"

namespace loopscope {
namespace {

// A step is slow if it exceeds its rank's median by half, and by far more than steps vary. A
// larger batch is expected to take longer, so a step with more tokens than usual never is.
struct SlowStepLimit {
  double median_ns = 0;
  double limit_ns = 0;
  int64_t tokens = 0;

  bool IsSlow(const TraceStep& step) const {
    return static_cast<double>(step.span.length()) > limit_ns &&
           step.tokens.value_or(0) <= tokens + tokens / 10;
  }
};

SlowStepLimit SlowStepLimitOf(std::span<const TraceStep> steps, uint32_t rank) {
  constexpr double kDeviations = 6;  // Four standard ones.
  std::vector<double> times;
  std::vector<int64_t> tokens;
  for (const TraceStep& step : steps) {
    if (step.rank != rank) continue;
    times.push_back(static_cast<double>(step.span.length()));
    tokens.push_back(step.tokens.value_or(0));
  }
  const double median = SpreadOf(times).median;
  for (double& time : times) time = std::abs(time - median);
  return {median, median + std::max(median / 2, kDeviations * SpreadOf(times).median),
          SpreadOf(tokens).median};
}

Habits HabitsOfAll(const Analysis& analysis, std::span<const TraceStep> steps,
                   const IdleTime& idle) {
  Habits all;
  for (const Habits& of_rank : FindHabits(analysis, steps, idle)) AddHabits(all, of_rank);
  return all;
}

}  // namespace

std::optional<Finding> FindSlowSteps(const Analysis& analysis, const IdleTime& idle) {
  constexpr double kLeastShare = 0.05;
  if (!analysis.has_steps()) return std::nullopt;
  std::vector<SlowStepLimit> usual;
  for (uint32_t rank = 0; rank < analysis.ranks().size(); ++rank)
    usual.push_back(SlowStepLimitOf(analysis.steps(), rank));
  Finding finding{.kind = Finding::Kind::kSlowSteps};
  std::vector<TraceStep> slow;
  double extra_ns = 0;
  double all_ns = 0;
  for (const TraceStep& step : analysis.steps()) {
    all_ns += static_cast<double>(step.span.length());
    if (!usual[step.rank].IsSlow(step)) continue;
    slow.push_back(step);
    extra_ns += static_cast<double>(step.span.length()) - usual[step.rank].median_ns;
    finding.slices.push_back(step.slice);
    if (finding.span && finding.span->length() >= step.span.length()) continue;
    finding.slice = step.slice;
    finding.span = step.span;
  }
  if (slow.empty() || extra_ns < kLeastShare * all_ns) return std::nullopt;
  const auto steps = static_cast<double>(analysis.steps().size());
  finding.count = static_cast<double>(slow.size());
  finding.gain_ns = finding.ns = extra_ns / steps;

  const Habits of_slow = HabitsOfAll(analysis, slow, ExplainIdleTime(analysis, slow));
  Habits slow_step;
  Habits other_step;
  AddHabits(slow_step, of_slow, 1 / finding.count);
  AddHabits(other_step, HabitsOfAll(analysis, analysis.steps(), idle), 1 / (steps - finding.count));
  AddHabits(other_step, of_slow, -1 / (steps - finding.count));
  finding.excess = ExplainExcess(slow_step, {&other_step, 1}, extra_ns / finding.count);
  if (finding.excess) finding.subject = finding.excess->habit.name;
  return finding;
}

}  // namespace loopscope
