#include "analysis/significance.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "analysis/statistics.h"

namespace loopscope::inline analysis {
namespace {

double MeanOfTimes(std::span<const double> times) {
  return std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
}

// The usual time of a step and its scatter. Both come from the faster steps, so that they hold even
// if every second step stalls.
struct UsualStep {
  explicit UsualStep(std::span<const double> times) {
    std::vector<double> copy(times.begin(), times.end());
    ns = Percentile(copy, 0.25);
    scatter_ns = Percentile(copy, 0.35);
    scatter_ns -= Percentile(copy, 0.05);
  }

  double ns = 0;
  double scatter_ns = 0;  // Of a normal distribution, 1.26 standard deviations.
};

// The stalls of one recording. A stall is a run of steps that each take `margin_ns` more than
// usual.
class StallPattern {
 public:
  StallPattern(std::span<const double> times, double usual_ns, double margin_ns)
      : steps_(times.size()) {
    const auto is_slow = [&](size_t step) { return times[step] - usual_ns > margin_ns; };
    for (size_t step = 0; step < steps_; ++step) {
      if (!is_slow(step)) continue;
      if (step == 0 || !is_slow(step - 1)) stalls_.push_back({step, 0});
      stalls_.back().ns += times[step] - usual_ns;
      ++stalls_.back().steps;
      cost_ns_ += (times[step] - usual_ns) / static_cast<double>(steps_);
    }
    if (stalls_.empty()) return;
    // Small hiccups must not hide the rhythm of the large stalls. One huge stall must not either.
    std::vector<double> lengths = Lengths();
    std::ranges::sort(lengths, std::greater());
    KeepAbove(lengths[std::min(lengths.size(), kFewestPeriodic) - 1] / 2);
    period_ = FindPeriod();
    // A recording may end just before a stall or just after one, which must not count as a change.
    if (period_ > 0)
      cost_ns_ = each_ns() / period_;
    else
      KeepAbove(lengths[0] / 4);
  }

  size_t steps() const { return steps_; }
  size_t count() const { return stalls_.size(); }
  double period() const { return period_; }
  double each_ns() const { return SpreadOf(Lengths()).median; }
  size_t slow_steps() const {
    return std::transform_reduce(stalls_.begin(), stalls_.end(), size_t{0}, std::plus(),
                                 std::mem_fn(&Stall::steps));
  }
  double total_ns() const {
    return std::transform_reduce(stalls_.begin(), stalls_.end(), 0.0, std::plus(),
                                 std::mem_fn(&Stall::ns));
  }
  // What the stalls add to the mean step.
  double cost_ns() const { return cost_ns_; }

 private:
  struct Stall {
    size_t step;
    double ns;
    size_t steps = 0;
  };
  // Any two stalls are evenly spaced.
  static constexpr size_t kFewestPeriodic = 3;

  std::vector<double> Lengths() const {
    std::vector<double> lengths(stalls_.size());
    std::ranges::transform(stalls_, lengths.begin(), &Stall::ns);
    return lengths;
  }

  void KeepAbove(double ns) {
    std::erase_if(stalls_, [ns](const Stall& stall) { return stall.ns < ns; });
  }

  // The stalls must be evenly spaced, and go on from the first step to the last. A stall that
  // follows a clock and not a count of steps may come a little early or late.
  double FindPeriod() const {
    constexpr double kSlack = 0.1;
    if (stalls_.size() < kFewestPeriodic) return 0;
    const double period = static_cast<double>(stalls_.back().step - stalls_.front().step) /
                          static_cast<double>(stalls_.size() - 1);
    for (size_t i = 1; i < stalls_.size(); ++i) {
      const auto interval = static_cast<double>(stalls_[i].step - stalls_[i - 1].step);
      if (std::abs(interval - period) > kSlack * period) return 0;
    }
    const size_t at_an_end = std::max(stalls_.front().step + 1, steps_ - stalls_.back().step);
    return static_cast<double>(at_an_end) <= (1 + kSlack) * period ? period : 0;
  }

  size_t steps_;
  std::vector<Stall> stalls_;
  double period_ = 0;
  double cost_ns_ = 0;
};

}  // namespace

MannWhitney::MannWhitney(size_t before, size_t after)
    : before_(static_cast<double>(before)), after_(static_cast<double>(after)) {
  constexpr size_t kMaxExact = 50;  // A double still counts the orders exactly.
  if (before + after > kMaxExact) return;
  // The numbers of orders with each U are the coefficients of a Gaussian binomial.
  at_most_.resize(before * after + 1);
  at_most_[0] = 1;
  for (size_t i = 1; i <= before; ++i) {
    for (size_t u = at_most_.size(); u-- > after + i;) at_most_[u] -= at_most_[u - after - i];
    for (size_t u = i; u < at_most_.size(); ++u) at_most_[u] += at_most_[u - i];
  }
  std::partial_sum(at_most_.begin(), at_most_.end(), at_most_.begin());
  for (const double orders = at_most_.back(); double& count : at_most_) count /= orders;
}

double MannWhitney::TailOf(double u, double ties) const {
  const double all = before_ + after_;
  // Ties narrow the true distribution, so with them this errs toward chance.
  if (!at_most_.empty()) return std::min(1.0, 2 * at_most_[static_cast<size_t>(std::ceil(u))]);
  const double variance = before_ * after_ / 12 * (all + 1 - ties / (all * (all - 1)));
  if (variance <= 0) return 1;
  return std::min(1.0, std::erfc((before_ * after_ / 2 - u - 0.5) / std::sqrt(2 * variance)));
}

double MannWhitney::PValue(std::span<const double> before, std::span<const double> after) const {
  std::vector<double> first(before.begin(), before.end());
  std::vector<double> second(after.begin(), after.end());
  std::ranges::sort(first);
  std::ranges::sort(second);
  double u = 0;
  double ties = 0;
  double earlier = 0;
  for (auto a = first.begin(), b = second.begin(); a != first.end() || b != second.end();) {
    const double least = b == second.end() || (a != first.end() && *a < *b) ? *a : *b;
    const auto pass_over = [least](auto& at, auto end) {
      const auto from = at;
      while (at != end && !(least < *at)) ++at;
      return static_cast<double>(at - from);
    };
    const double of_before = pass_over(a, first.end());
    const double equal = of_before + pass_over(b, second.end());
    u += (equal - of_before) * (earlier + of_before / 2);
    ties += equal * equal * equal - equal;
    earlier += of_before;
  }
  return TailOf(std::min(u, before_ * after_ - u), ties);
}

double SignTestPValue(std::span<const double> before, std::span<const double> after) {
  double longer = 0;
  double shorter = 0;
  for (size_t index = 0; index < before.size(); ++index) {
    longer += after[index] > before[index] ? 1 : 0;
    shorter += after[index] < before[index] ? 1 : 0;
  }
  const double all = longer + shorter;
  double log_chance = -all * std::numbers::ln2;  // That of exactly `count`.
  double tail = 0;
  for (int count = 0; count <= std::min(longer, shorter); ++count) {
    tail += std::exp(log_chance);
    log_chance += std::log((all - count) / (count + 1));
  }
  return std::min(1.0, 2 * tail);
}

std::vector<std::optional<bool>> SignificantAmong(std::span<const double> p_values, double least_p,
                                                  double alpha) {
  auto left = static_cast<double>(p_values.size());
  std::vector<std::optional<bool>> verdicts(p_values.size());
  if (least_p * left > alpha) return verdicts;
  std::vector<size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t test) { return p_values[test]; });
  // Holm's method: each p-value is multiplied by the number of tests that are left, and once one
  // fails, so do all with a larger p-value.
  bool passes = true;
  for (const size_t test : order) {
    passes = passes && p_values[test] * left <= alpha;
    verdicts[test] = passes;
    --left;
  }
  return verdicts;
}

std::optional<bool> IsSignificant(ChangeVerdict verdict) {
  if (verdict == ChangeVerdict::kShift || verdict == ChangeVerdict::kStall) return true;
  if (verdict == ChangeVerdict::kNoise || verdict == ChangeVerdict::kSmall) return false;
  return std::nullopt;
}

std::optional<StallChange> CompareStalls(std::span<const double> before,
                                         std::span<const double> after, double step_ns) {
  constexpr double kScatters = 5;
  constexpr double kLeastStall = 0.05;  // This and the next are parts of a step.
  constexpr double kLeastCost = 0.01;
  constexpr double kLeastGrowth = 1.25;  // Of stalls that both sides have.
  constexpr size_t kFewestSteps = 3;
  if (std::min(before.size(), after.size()) < kFewestSteps) return std::nullopt;
  const UsualStep usual_before(before);
  const UsualStep usual_after(after);
  const double margin_ns = std::max(
      kLeastStall * step_ns, kScatters * std::max(usual_before.scatter_ns, usual_after.scatter_ns));
  // Where every step is far slower, the long ones that both sides have are longer by that factor.
  const auto [shorter, longer] = std::minmax(usual_before.ns, usual_after.ns);
  const double factor = shorter > 0 && longer > kLeastGrowth * shorter ? longer / shorter : 1;
  const auto margin_of = [&, most = longer](const UsualStep& usual) {
    return usual.ns < most ? margin_ns / factor : margin_ns;
  };
  const StallPattern earlier(before, usual_before.ns, margin_of(usual_before));
  const StallPattern later(after, usual_after.ns, margin_of(usual_after));
  const bool is_after = later.cost_ns() > earlier.cost_ns();
  const StallPattern& more = is_after ? later : earlier;
  const StallPattern& less = is_after ? earlier : later;
  const bool is_slower_too = is_after == (usual_after.ns > usual_before.ns);
  if (more.cost_ns() - (is_slower_too ? factor : 1) * less.cost_ns() <= kLeastCost * step_ns)
    return std::nullopt;
  return StallChange{.is_after = is_after,
                     .count = more.count(),
                     .steps = more.slow_steps(),
                     .step_ns = more.total_ns() / static_cast<double>(more.slow_steps()),
                     .period = static_cast<size_t>(std::lround(more.period())),
                     .each_ns = more.each_ns(),
                     .is_confirmed = more.period() > 0 &&
                                     static_cast<double>(less.steps()) >= more.period() &&
                                     more.cost_ns() > kLeastGrowth * less.cost_ns()};
}

TimeShift::TimeShift(std::span<const double> before, std::span<const double> after) {
  const auto measure = [this](std::span<const double> times) {
    std::vector<double> copy(times.begin(), times.end());
    if (const double lower = Percentile(copy, 0.25); lower > 0)
      spread = std::max(spread, std::log(Percentile(copy, 0.75) / lower));
    return Percentile(copy, 0.5);
  };
  before_ns = measure(before);
  after_ns = measure(after);
  if (has_ratio()) return;
  before_ns = MeanOfTimes(before);
  after_ns = MeanOfTimes(after);
}

double TimeShift::ratio() const { return std::log(after_ns / before_ns); }

DriftEstimate::DriftEstimate(std::vector<Witness> witnesses, Limits limits, double step_ns)
    : witnesses_(std::move(witnesses)), limits_(limits) {
  std::ranges::sort(witnesses_, {},
                    [](const Witness& one) { return one.shift.after_ns / one.shift.before_ns; });
  std::vector<double> moves;
  moves.reserve(witnesses_.size());
  for (const Witness& witness : witnesses_) moves.push_back(std::abs(witness.shift.ratio()));
  least_ns_ = step_ns * std::min(limits.of_a_step, Percentile(moves, 0.5) / 2);
}

bool DriftEstimate::CouldExplain(const TimeShift& shift,
                                 std::optional<std::string_view> name) const {
  if (!shift.has_ratio()) return false;
  if (std::abs(shift.change_ns()) < least_ns_) return true;
  const double drift = std::min(2 * UpperQuartile(shift.ratio() > 0, name), std::log(limits_.most));
  return std::abs(shift.ratio()) <= std::max(std::log(limits_.least), drift + shift.spread);
}

// How far the witnesses moved in one direction. The quartile is taken by count and by time, and the
// lesser holds: neither one long row that was edited nor many short and jumpy ones should decide.
double DriftEstimate::UpperQuartile(bool is_slower, std::optional<std::string_view> name) const {
  constexpr double kQuartile = 0.75;
  const auto weight = [](const TimeShift* one) { return std::min(one->before_ns, one->after_ns); };
  std::vector<const TimeShift*> others;
  double total_ns = 0;
  for (const Witness& witness : witnesses_) {
    if (witness.name == name) continue;
    others.push_back(&witness.shift);
    total_ns += weight(&witness.shift);
  }
  if (others.empty()) return 0;
  if (!is_slower) std::ranges::reverse(others);
  const auto by_count = static_cast<size_t>(kQuartile * static_cast<double>(others.size() - 1));
  size_t index = 0;
  for (double ns = weight(others[0]); index < by_count && ns < kQuartile * total_ns;)
    ns += weight(others[++index]);
  return std::max(0.0, is_slower ? others[index]->ratio() : -others[index]->ratio());
}

}  // namespace loopscope::inline analysis
