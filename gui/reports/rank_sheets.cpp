#include "reports/rank_sheets.h"

#include <ranges>

#include "document/qt_text.h"
#include "reports/finding_text.h"
#include "reports/step_report.h"

namespace loopscope::gui {

QString RankSheets::Verdict(const RankReport& report) {
  QStringList sentences{Straggler(report)};
  if (report.difference)
    sentences << (report.ranks[0].has_steps ? tr("It spends %1 a step more than the others in %2.")
                                            : tr("It spends %1 more than the others in %2."))
                     .arg(DurationText(report.difference->ns),
                          FindingText::HabitName(report.difference->habit));
  QStringList as_slow;
  for (const size_t rank : report.as_slow) as_slow << ToQt(report.ranks[rank].label);
  if (!as_slow.empty())
    sentences << tr("These are about as slow: %1.").arg(as_slow.join(QStringLiteral(", ")));
  if (report.straggler && 3 * report.delay_ns < 2 * report.ranks[*report.straggler].caused_ns)
    sentences << tr("Only about %1 of the wait is lost time. The rest is hidden behind compute, or "
                    "would remain.")
                     .arg(DurationText(report.delay_ns));
  if (report.is_partial())
    sentences
        << tr("Only %1 of the job's %2 ranks are loaded, so a slower one may be among the rest.")
               .arg(report.ranks.size())
               .arg(report.world_size.value_or(0));
  if (report.mismatched > 0)
    sentences << tr("%L1 of the %L2 matched collectives do not run at the same time on their "
                    "ranks, so events are probably missing, and those waits are unreliable.")
                     .arg(report.mismatched)
                     .arg(report.collectives.size());
  if (report.unpaired > 0 && report.ranks.size() > 1)
    sentences << tr(
        "%Ln send(s) and receive(s) are left out, because the trace does not give their "
        "peers.",
        nullptr, static_cast<int>(report.unpaired));
  return sentences.join(u' ');
}

QString RankSheets::Straggler(const RankReport& report) {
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
      .arg(rank.collectives)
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
    sheet.Add(std::move(cells), rank.steps.count > 0 ? SelectionTarget{.span = rank.median_step} : SelectionTarget());
  }
  return sheet;
}

Sheet RankSheets::Collectives(const RankReport& report, size_t most_rows) {
  Sheet sheet{tr("Collectives"),
              {tr("Collective"), tr("Step"), tr("Ranks"), tr("Shortest"), tr("Longest wait"),
               tr("Mean wait"), tr("Last to come"), tr("Size"), tr("Bus bandwidth")}};
  for (const CollectiveWait& one : report.collectives | std::views::take(most_rows)) {
    sheet.Add({SheetCell::Name(one.name), ToQt(one.step), SheetCell::Count(one.ranks),
               SheetCell::Time(one.shortest_ns), SheetCell::Time(one.longest_wait_ns),
               SheetCell::Time(one.mean_wait_ns), ToQt(report.ranks[one.last_rank].label),
               one.bytes ? SheetCell::Bytes(*one.bytes) : SheetCell(),
               one.bus_bytes_per_second ? SheetCell::Rate(*one.bus_bytes_per_second) : SheetCell()},
              {one.longest});
  }
  return sheet;
}

}  // namespace loopscope::gui
