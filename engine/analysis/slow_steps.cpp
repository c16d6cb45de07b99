#include "analysis/slow_steps.h"

#include "analysis/statistics.h"

namespace loopscope::inline analysis {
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

// Ranks are slow together, and most only wait. So each rank's slow steps are set against its own
// other steps, and the largest difference is the cause.
void ExplainSlowSteps(const Analysis& analysis, const IdleTime& idle,
                      std::span<const TraceStep> slow, double extra_ns, Finding& finding) {
  const std::vector<Habits> of_slow = FindHabits(analysis, slow, ExplainIdleTime(analysis, slow));
  const std::vector<Habits> of_all = FindHabits(analysis, analysis.steps(), idle);
  std::vector<std::pair<uint32_t, Excess>> causes;
  for (uint32_t rank = 0; rank < of_all.size(); ++rank) {
    const auto count = static_cast<double>(std::ranges::count(slow, rank, &TraceStep::rank));
    if (count == 0) continue;
    const double others =
        static_cast<double>(std::ranges::count(analysis.steps(), rank, &TraceStep::rank)) - count;
    Habits slow_step;
    Habits other_step;
    AddHabits(slow_step, of_slow[rank], 1 / count);
    AddHabits(other_step, of_all[rank], 1 / others);
    AddHabits(other_step, of_slow[rank], -1 / others);
    if (const std::optional<Excess> excess = ExplainExcess(slow_step, {&other_step, 1}, extra_ns))
      causes.emplace_back(rank, *excess);
  }
  if (causes.empty()) return;
  const auto [rank, excess] =
      std::ranges::max(causes, {}, [](const auto& one) { return one.second.ns; });
  finding.excess = excess;
  if (causes.size() == 1) finding.rank = analysis.LabelAmongRanks(rank);
}

// The longest range that only slow steps have, such as an evaluation, if it is half of their
// excess.
std::optional<Excess> RangeOnlyInSlowSteps(const Analysis& analysis, const Finding& finding,
                                           double extra_ns) {
  std::vector<double> ns_of_name(analysis.names().size());
  std::vector<bool> is_usual(ns_of_name.size());
  for (const SliceId slice : analysis.trace().ids()) {
    if (analysis.Kind(slice) != SliceKind::kAnnotation || !analysis.IsInStep(slice)) continue;
    const StringId name = analysis.names().IdOf(slice);
    ns_of_name[name] +=
        static_cast<double>(analysis.trace().slices.duration[slice]) / finding.count;
    if (!std::ranges::binary_search(finding.slices, analysis.steps()[analysis.StepOf(slice)].slice))
      is_usual[name] = true;
  }
  std::optional<Excess> longest;
  for (StringId name = 0; name < ns_of_name.size(); ++name) {
    if (!is_usual[name] && ns_of_name[name] > (longest ? longest->ns : extra_ns / 2))
      longest = {{.kind = Habit::Kind::kWork, .name = analysis.names()[name]}, ns_of_name[name]};
  }
  return longest;
}

}  // namespace

std::optional<Finding> FindSlowSteps(const Analysis& analysis, const IdleTime& idle) {
  constexpr double kLeastShare = 0.05;
  if (!analysis.has_steps()) return std::nullopt;
  std::vector<SlowStepLimit> usual;
  usual.reserve(analysis.ranks().size());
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
  ExplainSlowSteps(analysis, idle, slow, extra_ns / finding.count, finding);
  if (!finding.excess || finding.excess->habit.kind != Habit::Kind::kHost) {
    if (const std::optional<Excess> range =
            RangeOnlyInSlowSteps(analysis, finding, extra_ns / finding.count))
      finding.excess = range;
  }
  if (finding.excess) finding.subject = finding.excess->habit.name;
  return finding;
}

}  // namespace loopscope::inline analysis
