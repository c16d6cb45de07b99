#include "reports/rank_sheets.h"

#include <ranges>

#include "document/qt_text.h"
#include "reports/step_report.h"

namespace loopscope {

QString RankSheets::Verdict(const RankReport& report) {
  if (report.ranks.size() < 2)
    return tr(
        "There is one rank. To find a straggler, open the traces of all ranks, or their folder.");
  if (!report.straggler) return tr("No rank stands out.");
  const RankTimes& rank = report.ranks[*report.straggler];
  if (report.collectives.empty())
    return tr("%1 has the longest steps, of %2. The ranks share no recorded collective.")
        .arg(ToQt(rank.label), DurationText(rank.steps.median_ns));
  return (rank.has_steps ? tr("The straggler is %1: it comes last to %L2 of %L3 collectives, and "
                              "holds them up for %4 a step.")
                         : tr("The straggler is %1: it comes last to %L2 of %L3 collectives, and "
                              "holds them up for %4 in all."))
      .arg(ToQt(rank.label).remove(u'%'))
      .arg(rank.times_last)
      .arg(report.collectives.size())
      .arg(DurationText(rank.caused_ns));
}

Sheet RankSheets::Ranks(const RankReport& report) {
  Sheet sheet{tr("Ranks"), QStringList{tr("Rank"), tr("Steps"), tr("Median"), tr("p95"),
                                       tr("Waits"), tr("Holds up"), tr("Last")} +
                               StepReport::PartNames()};
  for (const RankTimes& rank : report.ranks) {
    std::vector<SheetCell> cells{ToQt(rank.label),
                                 SheetCell::Count(rank.has_steps ? rank.steps.count : 0),
                                 SheetCell::Time(rank.steps.median_ns),
                                 SheetCell::Time(rank.steps.p95_ns),
                                 SheetCell::Time(rank.waited_ns),
                                 SheetCell::Time(rank.caused_ns),
                                 SheetCell::Count(rank.times_last)};
    for (const int64_t ns : rank.steps.mean.parts()) cells.push_back(SheetCell::Time(ns));
    sheet.Add(std::move(cells), rank.steps.count > 0 ? Lead{.span = rank.median_step} : Lead());
  }
  return sheet;
}

Sheet RankSheets::Collectives(const RankReport& report, size_t most_rows) {
  Sheet sheet{tr("Collectives"),
              {tr("Collective"), tr("Step"), tr("Ranks"), tr("Shortest"), tr("Longest wait"),
               tr("Mean wait"), tr("Last to come")}};
  for (const CollectiveWait& one : report.collectives | std::views::take(most_rows)) {
    sheet.Add({SheetCell::Name(one.name), ToQt(one.step), SheetCell::Count(one.ranks),
               SheetCell::Time(one.shortest_ns), SheetCell::Time(one.longest_wait_ns),
               SheetCell::Time(one.mean_wait_ns), ToQt(report.ranks[one.last_rank].label)},
              {one.longest});
  }
  return sheet;
}

}  // namespace loopscope
