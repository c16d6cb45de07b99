#include "analysis/rank_summary.h"

#include "analysis/efficiency/collective_rates.h"
#include "analysis/statistics.h"
#include "analysis/straggler.h"

#include <fmt/format.h>

namespace loopscope::inline analysis {
namespace {

CollectiveWait WaitOf(const MatchedCollective& collective) {
  const auto length = [](const CollectivePart& part) { return part.span.length(); };
  const CollectivePart& last = collective.last();
  const CollectivePart first = std::ranges::max(collective.parts, {}, length);
  int64_t waits = 0;
  for (const CollectivePart& part : collective.parts) waits += length(part) - length(last);
  CollectiveWait wait{collective.what.name,
                      collective.step,
                      std::ssize(collective.parts),
                      length(last),
                      length(first) - length(last),
                      waits / (std::ssize(collective.parts) - 1),
                      last.rank,
                      first.slice,
                      collective.what.bytes};
  wait.bus_bytes_per_second = BusBandwidth(collective.what, length(last));
  return wait;
}

}  // namespace

void RankSummary::Add(const Analysis& analysis) {
  Add(analysis, ExplainIdleTime(analysis, analysis.steps()));
}

void RankSummary::Add(const Analysis& analysis, const IdleTime& idle) {
  const std::vector<Habits> habits = FindHabits(analysis, analysis.steps(), idle);
  std::vector<uint32_t> rank_ids;
  for (size_t index = 0; const TraceRank& rank : analysis.ranks()) {
    const auto known = std::ranges::find_if(
        ranks_, [&](const Rank& other) { return other.identity.IsContinuedBy(rank); });
    rank_ids.push_back(static_cast<uint32_t>(known - ranks_.begin()));
    Rank& own = known != ranks_.end() ? *known : ranks_.emplace_back(Rank{rank});
    own.has_steps = own.has_steps || analysis.has_steps();
    AddHabits(own.habits, habits[index++]);
  }
  for (const TraceStep& step : analysis.steps()) ranks_[rank_ids[step.rank]].steps.push_back(step);
  for (const TraceStep& step : analysis.marked().steps) {
    Rank& rank = ranks_[rank_ids[step.rank]];
    const std::string& name = analysis.trace().Name(step.slice);
    const int number = ++rank.names_seen[name];
    if (step.is_steady() && step.phase == analysis.phase())
      rank.each_step.push_back(
          {number == 1 ? name : fmt::format("{} ({})", name, number), step.slice, step.span});
  }
  matcher_.Add(analysis, rank_ids);
}

RankReport RankSummary::Report() const {
  RankReport report{.unpaired = matcher_.unpaired()};
  int64_t steps = 0;
  for (const Rank& rank : ranks_) {
    const auto length = [](const TraceStep& step) { return step.span.length(); };
    report.ranks.push_back(
        {rank.identity.label, StatisticsOf(rank.steps), rank.has_steps,
         rank.steps.empty() ? TimeSpan() : rank.steps[IndexOfMedian(rank.steps, length)].span});
    std::vector<int64_t> own;
    own.reserve(rank.steps.size());
    for (const TraceStep& step : rank.steps)
      own.push_back(length(step) - step.split.communication_ns);
    report.ranks.back().low_own_ns = Percentile(own, 0.25);
    report.ranks.back().high_own_ns = Percentile(own, 0.75);
    report.ranks.back().each_step = rank.each_step;
    report.ranks.back().number = rank.identity.number;
    steps += std::ssize(rank.steps);
    report.world_size = std::max(report.world_size, rank.identity.world_size);
  }
  const std::vector<MatchedCollective> collectives = matcher_.Matches();
  for (const MatchedCollective& collective : collectives) {
    report.collectives.push_back(WaitOf(collective));
    const CollectiveWait& wait = report.collectives.back();
    report.transfer_ns +=
        static_cast<double>(wait.shortest_ns * wait.ranks) / static_cast<double>(steps);
    report.world_size = std::max(report.world_size, collective.what.group_size);
  }
  std::ranges::stable_sort(report.collectives, std::greater(), &CollectiveWait::longest_wait_ns);
  report.mismatched = CountMismatched(collectives);
  FindStragglers(collectives, report);
  if (report.straggler) report.difference = DifferenceOf(report);
  return report;
}

std::optional<Excess> RankSummary::DifferenceOf(const RankReport& report) const {
  Habits own;
  std::vector<Habits> others;
  for (size_t index = 0; index < ranks_.size(); ++index) {
    if (ranks_[index].steps.empty() || std::ranges::count(report.as_slow, index) > 0) continue;
    AddHabits(index == report.straggler ? own : others.emplace_back(), ranks_[index].habits,
              1 / static_cast<double>(ranks_[index].steps.size()));
  }
  return ExplainExcess(own, others, report.delay_ns);
}

}  // namespace loopscope::inline analysis
