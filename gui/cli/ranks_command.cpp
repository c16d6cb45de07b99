#include <ranges>
#include "cli/analysis_usage.h"
#include "cli/commands.h"
#include "reports/rank_sheets.h"

namespace loopscope::gui {

int RanksCommand(Usage& usage) {
  AnalysisUsage command(usage, 10);
  RankSummary summary;
  command.ForEach([&](const Analysis& analysis) { summary.Add(analysis); });
  const RankReport report = summary.Report();
  Json result{
      {"ranks", Json::array()},
      {"straggler", report.straggler ? Json(report.ranks[*report.straggler].label) : Json()},
      {"as_slow", Json::array()},
      {"delay_ns", report.straggler ? Json(std::llround(report.delay_ns)) : Json()},
      {"difference", nullptr},
      {"world_size", JsonOrNull(report.world_size)},
      {"mismatched", report.mismatched},
      {"message", RankSheets::Verdict(report).toStdString()},
      {"collectives", Json::array()}};
  for (const size_t rank : report.as_slow) result["as_slow"].push_back(report.ranks[rank].label);
  if (report.difference)
    result["difference"] = {{"name", JsonOrNull(report.difference->habit.name)},
                            {"ns", std::llround(report.difference->ns)}};
  for (const RankTimes& rank : report.ranks) {
    result["ranks"].push_back({{"name", rank.label},
                               {"has_steps", rank.has_steps},
                               {"steady", StatisticsJson(rank.steps)},
                               {"waited_ns", std::llround(rank.waited_ns)},
                               {"caused_ns", std::llround(rank.caused_ns)},
                               {"times_last", rank.times_last}});
  }
  for (const CollectiveWait& one :
       report.collectives |
           std::views::take(usage.Has("top") ? command.top() : report.collectives.size())) {
    result["collectives"].push_back({{"name", one.name},
                                     {"step", one.step},
                                     {"ranks", one.ranks},
                                     {"shortest_ns", one.shortest_ns},
                                     {"longest_wait_ns", one.longest_wait_ns},
                                     {"mean_wait_ns", one.mean_wait_ns},
                                     {"bytes", JsonOrNull(one.bytes)},
                                     {"bus_bytes_per_second", JsonOrNull(one.bus_bytes_per_second)},
                                     {"last", report.ranks[one.last_rank].label}});
  }
  command.Print(RankSheets::Verdict(report));
  command.Print(command.Doubt());
  command.Print(RankSheets::Ranks(report));
  command.Print(RankSheets::Collectives(report, command.top()));
  return command.Finish(result);
}

}  // namespace loopscope::gui
