#include "analysis/straggler.h"

#include <cmath>
#include <numeric>

#include "analysis/statistics.h"

// Some rank is last to every collective, so being last proves nothing. In a pipeline, a rank may
// also be late only because it waited for another. What counts is therefore a rank's own delay: the
// time for which it kept others waiting, less the time for which it waited itself. A straggler's
// own delay is a real share of a step, is well above every other rank's, and recurs.
//
// That misses ranks that are slow together, and the first stage of a pipeline, for which the others
// always wait. Those show in the time that a rank spends outside communication.

namespace loopscope::inline analysis {
namespace {

// Collectives that are in flight together wait for the same late rank, and that counts once. So the
// total is that of the best choice of waits that do not overlap (weighted interval scheduling).
double TotalWaitNanos(std::vector<TimeSpan> waits) {
  std::ranges::sort(waits, {}, &TimeSpan::end);
  std::vector<int64_t> best(waits.size() + 1);  // Of the first n waits.
  for (size_t index = 0; index < waits.size(); ++index) {
    const std::span earlier(waits.data(), index);
    const auto ended = std::ranges::upper_bound(earlier, waits[index].begin, {}, &TimeSpan::end);
    best[index + 1] = std::max(best[index], best[ended - earlier.begin()] + waits[index].length());
  }
  return static_cast<double>(best.back());
}

struct Delays {
  std::vector<double> waited;  // One for each step that has collectives.
  std::vector<double> caused;
  std::vector<std::string_view> steps;  // Their labels.
  bool only_transfers = true;
  double expected_last = 0;  // How often it would be last by chance.
  double variance_last = 0;
};

void AddStep(std::span<const MatchedCollective* const> collectives, std::vector<Delays>& delays) {
  std::map<uint32_t, std::vector<TimeSpan>> waits_of;
  std::map<std::pair<uint32_t, uint32_t>, std::vector<TimeSpan>> waits_for;  // The last, a waiter.
  for (const MatchedCollective* collective : collectives) {
    const CollectivePart& last = collective->last();
    const double chance = 1 / static_cast<double>(collective->parts.size());
    for (const CollectivePart& part : collective->parts) {
      const TimeSpan wait{part.span.begin, part.span.end - last.span.length()};
      waits_of[part.rank].push_back(wait);
      if (part.rank != last.rank) waits_for[{last.rank, part.rank}].push_back(wait);
      Delays& own = delays[part.rank];
      own.only_transfers = own.only_transfers && collective->is_transfer();
      own.expected_last += chance;
      own.variance_last += chance * (1 - chance);
    }
  }
  for (const auto& [rank, waits] : waits_of) {
    delays[rank].waited.push_back(TotalWaitNanos(waits));
    delays[rank].caused.push_back(0);
    delays[rank].steps.emplace_back(collectives[0]->step);
  }
  for (const auto& [pair, waits] : waits_for) {
    double& caused = delays[pair.first].caused.back();
    caused = std::max(caused, TotalWaitNanos(waits));
  }
}

// Student's t-test at about 2%, on the rank's own delay in each step.
bool RecursInEachStep(const Delays& delays) {
  constexpr std::array kCritical{7.0, 4.5, 3.7, 3.4, 3.0};  // For 3 steps, 4 steps, and so on.
  const size_t steps = delays.caused.size();
  if (steps < 3) return false;
  double sum = 0;
  double squares = 0;
  for (size_t step = 0; step < steps; ++step) {
    const double own = delays.caused[step] - delays.waited[step];
    sum += own;
    squares += own * own;
  }
  const auto count = static_cast<double>(steps);
  const double variance = std::max(0.0, squares - sum * sum / count) / (count - 1);
  return sum / count >
         kCritical[std::min(steps - 3, kCritical.size() - 1)] * std::sqrt(variance / count);
}

bool StandsOut(const RankTimes& rank, const Delays& delays, double runner_up_ns) {
  constexpr double kLeastShare = 0.02;
  constexpr double kObviousShare = 0.2;
  constexpr double kDeviations = 3;
  const double own = rank.caused_ns - rank.waited_ns;
  const auto step = static_cast<double>(rank.steps.mean.total_ns());
  // Ranks that take turns at being late wait for each other about as long.
  if (own < kLeastShare * step || own < 2 * runner_up_ns ||
      (!delays.only_transfers && 3 * own < rank.caused_ns))
    return false;
  if (delays.caused.size() >= 3 && RecursInEachStep(delays)) return true;
  const bool is_often_last = static_cast<double>(rank.times_last) >
                             delays.expected_last + kDeviations * std::sqrt(delays.variance_last);
  // The collectives of one step are not independent, so they are evidence only without more steps.
  const bool is_obvious = own >= kObviousShare * step && 5 * rank.waited_ns <= rank.caused_ns;
  return is_obvious || (is_often_last && delays.caused.size() < 3);
}

// Without collectives, a rank's shortest step must be longer than the others' usual one.
std::optional<size_t> RankWithLongestSteps(const std::vector<RankTimes>& ranks) {
  const auto slowest = std::ranges::max_element(
      ranks, {}, [](const RankTimes& rank) { return rank.steps.median_ns; });
  const bool stands_out = std::ranges::all_of(ranks, [&](const RankTimes& other) {
    const int64_t usual = other.steps.median_ns;
    return other.has_steps &&
           (&other == &*slowest ||
            (slowest->steps.median_ns > usual + usual / 10 && slowest->steps.min_ns > usual));
  });
  return stands_out ? std::optional<size_t>(slowest - ranks.begin()) : std::nullopt;
}

std::optional<size_t> RankWithMostDelay(std::span<const MatchedCollective> collectives,
                                        std::vector<RankTimes>& ranks) {
  std::map<std::string_view, std::vector<const MatchedCollective*>> by_step;
  for (const MatchedCollective& collective : collectives) {
    by_step[collective.step].push_back(&collective);
    const CollectivePart& last = collective.last();
    bool has_waiter = false;
    for (const CollectivePart& part : collective.parts) {
      ++ranks[part.rank].collectives;
      has_waiter = has_waiter || part.span.length() > last.span.length();
    }
    if (has_waiter) ++ranks[last.rank].times_last;
  }
  std::vector<Delays> delays(ranks.size());
  for (const auto& [step, own] : by_step) AddStep(own, delays);

  std::vector<std::pair<double, size_t>> by_own_delay;
  for (size_t index = 0; index < ranks.size(); ++index) {
    RankTimes& rank = ranks[index];
    const Delays& own = delays[index];
    for (RankStep& step : rank.each_step) {
      const auto found = std::ranges::lower_bound(own.steps, step.name);
      if (found == own.steps.end() || *found != step.name) continue;
      step.own_delay_ns =
          own.caused[found - own.steps.begin()] - own.waited[found - own.steps.begin()];
    }
    // Steps without labels have all their collectives in one group.
    const auto steps = static_cast<double>(
        std::max<int64_t>(1, by_step.contains("") ? rank.steps.count : std::ssize(own.waited)));
    rank.waited_ns = std::accumulate(own.waited.begin(), own.waited.end(), 0.0) / steps;
    rank.caused_ns = std::accumulate(own.caused.begin(), own.caused.end(), 0.0) / steps;
    by_own_delay.emplace_back(rank.caused_ns - rank.waited_ns, index);
  }
  std::ranges::sort(by_own_delay, std::greater());
  const auto [delay_ns, worst] = by_own_delay[0];
  if (delay_ns <= 0 || !StandsOut(ranks[worst], delays[worst], by_own_delay[1].first))
    return std::nullopt;
  return worst;
}

// The ranks above the widest gap in their own times, slowest first. The gap must be a twentieth of
// a step even between the quartiles that are closest, and the faster ranks must spend it waiting.
std::vector<size_t> RanksWithMostOwnTime(const std::vector<RankTimes>& ranks) {
  constexpr int64_t kFewestSteps = 3;
  if (std::ranges::any_of(ranks,
                          [](const RankTimes& rank) { return rank.steps.count < kFewestSteps; }))
    return {};
  std::vector<size_t> order(ranks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater(), [&](size_t rank) { return ranks[rank].low_own_ns; });
  int64_t widest = ranks[order[0]].steps.median_ns / 20;
  size_t slow = 0;
  for (size_t count = 1; 3 * count <= 2 * order.size(); ++count) {
    const RankTimes& last = ranks[order[count - 1]];
    const RankTimes& next = ranks[std::ranges::max(
        std::span(order).subspan(count), {}, [&](size_t rank) { return ranks[rank].high_own_ns; })];
    const int64_t gap = last.low_own_ns - next.high_own_ns;
    if (gap > widest && 2 * (next.waited_ns - last.waited_ns) >= static_cast<double>(gap))
      std::tie(widest, slow) = std::tie(gap, count);
  }
  order.resize(slow);
  return order;
}

// Waits behind compute cost nothing, and a pipeline's bubbles would remain. So the delay is only
// what the straggler has more of than a usual rank: time outside communication, or else work.
double DelayOf(const RankReport& report, const RankTimes& straggler) {
  const auto excess = [&](const auto& time_of) {
    std::vector<int64_t> others;
    for (size_t rank = 0; rank < report.ranks.size(); ++rank) {
      if (!report.IsSlow(rank)) others.push_back(time_of(report.ranks[rank].steps.mean));
    }
    return static_cast<double>(time_of(straggler.steps.mean) - SpreadOf(std::move(others)).median);
  };
  if (report.collectives.empty())
    return excess([](const TimeSplit& mean) { return mean.total_ns(); });
  double caused_ns = straggler.caused_ns;
  for (const size_t rank : report.as_slow) caused_ns += report.ranks[rank].caused_ns;
  const double own_ns =
      std::max(excess([](const TimeSplit& mean) { return -mean.communication_ns; }),
               excess([](const TimeSplit& mean) { return mean.compute_ns + mean.copy_ns; }));
  return std::clamp(own_ns, 0.0, caused_ns);
}

}  // namespace

void FindStragglers(std::span<const MatchedCollective> collectives, RankReport& report) {
  if (report.ranks.size() < 2) return;
  if (collectives.empty()) {
    report.straggler = RankWithLongestSteps(report.ranks);
  } else {
    report.straggler = RankWithMostDelay(collectives, report.ranks);
    std::vector<size_t> slow = RanksWithMostOwnTime(report.ranks);
    if (!report.straggler && !slow.empty()) report.straggler = slow[0];
    if (report.straggler && std::erase(slow, *report.straggler) > 0) report.as_slow = slow;
    // A rank that does far less work is slow in another way, or has nothing to do.
    std::erase_if(report.as_slow, [&](size_t rank) {
      return 2 * report.ranks[rank].steps.mean.compute_ns <
             report.ranks[report.straggler.value_or(0)].steps.mean.compute_ns;
    });
    std::ranges::sort(report.as_slow);
  }
  if (report.straggler) report.delay_ns = DelayOf(report, report.ranks[*report.straggler]);
}

}  // namespace loopscope::inline analysis
