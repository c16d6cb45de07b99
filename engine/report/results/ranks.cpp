#include "report/results/ranks.h"

#include <ranges>
#include <set>

#include "report/results/findings.h"
#include "report/results/steps.h"
#include "support/text.h"

namespace loopscope::report {
namespace {

Message StragglerText(const RankReport& report) {
  if (report.ranks.size() < 2)
    return Tr(
        "There is one rank. To find a straggler, open the traces of all ranks, or their folder.");
  if (!report.straggler) return Tr("No rank stands out.");
  const RankTimes& rank = report.ranks[*report.straggler];
  if (report.collectives.empty())
    return Tr("%1 has the longest steps, of %2. The ranks share no recorded collective.")
        .Arg(rank.label, TimeText(rank.steps.median_ns));
  return (rank.has_steps ? Tr("The straggler is %1: it comes last to %L2 of %L3 collectives, and "
                              "holds them up for %4 a step.")
                         : Tr("The straggler is %1: it comes last to %L2 of %L3 collectives, and "
                              "holds them up for %4 in all."))
      .Arg(rank.label)
      .Arg(rank.times_last)
      .Arg(rank.collectives)
      .Arg(TimeText(rank.caused_ns));
}

Message RankVerdict(const RankReport& report) {
  Messages sentences{StragglerText(report)};
  if (report.difference)
    sentences.push_back(
        (report.ranks[0].has_steps ? Tr("It spends %1 a step more than the others in %2.")
                                   : Tr("It spends %1 more than the others in %2."))
            .Arg(TimeText(report.difference->ns), HabitName(report.difference->habit)));
  Messages as_slow;
  for (const size_t rank : report.as_slow) as_slow.emplace_back(report.ranks[rank].label);
  if (!as_slow.empty()) sentences.push_back(Tr("These are about as slow: %1.").Arg(Join(as_slow)));
  if (report.straggler && 10 * report.delay_ns < 9 * report.ranks[*report.straggler].caused_ns)
    sentences.push_back(
        Tr("Only about %1 of the wait is lost time. The rest is hidden behind compute, or "
           "would remain.")
            .Arg(TimeText(report.delay_ns)));
  if (report.is_partial())
    sentences.push_back(
        Tr("Only %1 of the job's %2 ranks are loaded, so a slower one may be among the rest.")
            .Arg(report.ranks.size())
            .Arg(report.world_size.value_or(0)));
  if (report.mismatched > 0)
    sentences.push_back(
        Tr("%L1 of the %L2 matched collectives do not run at the same time on their "
           "ranks, so events are probably missing, and those waits are unreliable.")
            .Arg(report.mismatched)
            .Arg(report.collectives.size()));
  if (report.unpaired > 0 && report.ranks.size() > 1)
    sentences.push_back(
        Tr("%Ln send(s) and receive(s) are left out, because the trace does not give their "
           "peers.",
           report.unpaired));
  return Sentences(sentences);
}

Table RankTable(const RankReport& report) {
  Table table{.key = "ranks", .title = Tr("Ranks")};
  for (const RankTimes& rank : report.ranks) {
    table.Add(
        Fields{{"name", Tr("Rank"), rank.label},
               {"has_steps", rank.has_steps},
               {Tr("Steps"), rank.has_steps ? rank.steps.count : 0},
               {Tr("Median"), rank.has_steps ? Value::Time(rank.steps.median_ns) : Value()},
               {Tr("p95"), rank.has_steps ? Value::Time(rank.steps.p95_ns) : Value()},
               {"waited_ns", Tr("Waits"), Value::Time(rank.waited_ns)},
               {"caused_ns", Tr("Holds up"), Value::Time(rank.caused_ns)},
               {"times_last", Tr("Last"), rank.times_last}} +
            Under("steady", StatisticsFields(rank.steps)),
        {rank.steps.count > 0 ? SelectionTarget{.span = rank.median_step} : SelectionTarget()});
  }
  return table;
}

Table CollectiveTable(const RankReport& report, RowLimit limit) {
  Table table{.key = "collectives", .title = Tr("Collectives")};
  for (size_t row = 0; row < std::min(limit.for_programs, report.collectives.size()); ++row) {
    const CollectiveWait& one = report.collectives[row];
    const auto& rate = one.bus_bytes_per_second;
    table.Add({{"name", Tr("Collective"), Value::Name(one.name)},
               {"step", Tr("Step"), one.step},
               {"ranks", Tr("Ranks"), one.ranks},
               {"shortest_ns", Tr("Shortest"), Value::Time(one.shortest_ns)},
               {"longest_wait_ns", Tr("Longest wait"), Value::Time(one.longest_wait_ns)},
               {"mean_wait_ns", Tr("Mean wait"), Value::Time(one.mean_wait_ns)},
               {"last", Tr("Last to come"), report.ranks[one.last_rank].label},
               {"bytes", Tr("Size"), one.bytes ? Value::Bytes(*one.bytes) : nullptr},
               {"bus_bytes_per_second", Tr("Bus bandwidth"), rate ? Value::Rate(*rate) : nullptr}},
              {{one.longest}, 0, limit.AudienceOf(row)});
  }
  return table;
}

// Programs get a row for each rank and step. People get the ranks' rows, with the first steps.
Table RankStepTable(const RankReport& report) {
  constexpr size_t kMaxColumns = 10;
  Table table{.key = "steps", .title = Tr("Ranks by steps")};
  const std::vector<std::string> names = StepNamesOf(report);
  const bool has_delays = HasOwnDelays(report);
  for (const RankTimes& rank : report.ranks) {
    Fields shown{{has_delays ? Tr("Own delay") : Tr("Step time"), rank.label}};
    for (const RankStep& step : rank.each_step) {
      table.Add({{"rank", rank.label},
                 {"name", step.name},
                 {"duration_ns", Value::Time(step.span.length())},
                 {"own_delay_ns", step.own_delay_ns ? Value::Time(*step.own_delay_ns) : nullptr}},
                {.audience = Audience::kPrograms});
    }
    for (const std::string& name : names | std::views::take(kMaxColumns)) {
      const auto step = std::ranges::find(rank.each_step, name, &RankStep::name);
      shown.emplace_back(Message(ElideMiddle(name, 16, 8)),
                         step != rank.each_step.end() ? CellOfStep(*step, has_delays) : Value());
    }
    if (report.ranks.size() > 1 && !names.empty())
      table.Add(std::move(shown), {.audience = Audience::kPeople});
  }
  return table;
}

}  // namespace

bool HasOwnDelays(const RankReport& report) {
  return std::ranges::any_of(report.ranks, [](const RankTimes& rank) {
    return std::ranges::any_of(rank.each_step,
                               [](const RankStep& step) { return step.own_delay_ns.has_value(); });
  });
}

Value CellOfStep(const RankStep& step, bool has_delays) {
  if (!has_delays) return Value::Time(step.span.length());
  return step.own_delay_ns ? Value::TimeChange(*step.own_delay_ns) : Value();
}

std::vector<std::string> StepNamesOf(const RankReport& report) {
  std::vector<std::string> names;
  std::set<std::string_view> known;
  for (const RankTimes& rank : report.ranks) {
    for (const RankStep& step : rank.each_step) {
      if (known.insert(step.name).second) names.push_back(step.name);
    }
  }
  return names;
}

Report RanksReport(const RankReport& ranks, RowLimit collectives, const Message& doubt) {
  Table as_slow;
  for (const size_t rank : ranks.as_slow) as_slow.Add({{".", ranks.ranks[rank].label}});
  Report report;
  report.Set({{"straggler", ranks.straggler ? Value(ranks.ranks[*ranks.straggler].label) : nullptr},
              {"as_slow", std::move(as_slow)},
              {"delay_ns", ranks.straggler ? Value::Time(ranks.delay_ns) : nullptr},
              {"difference", nullptr},
              {"world_size", ranks.world_size},
              {"mismatched", ranks.mismatched}});
  if (ranks.difference)
    report.Set({{"difference.name", Value::TextOrNull(ranks.difference->habit.name)},
                {"difference.ns", Value::Time(ranks.difference->ns)}});
  report.Say(RankVerdict(ranks), "message");
  report.Say(doubt);
  // An archive gives its files in the order in which they were packed.
  RankReport in_order{.ranks = ranks.ranks};
  std::ranges::stable_sort(in_order.ranks, {}, &RankTimes::number);
  report.Add(RankTable(in_order));
  report.Add(RankStepTable(in_order));
  report.Add(CollectiveTable(ranks, collectives));
  return report;
}

}  // namespace loopscope::report
