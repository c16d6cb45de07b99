#include "ranks/ranks_view.h"

#include "charts/parts.h"
#include "reports/rank_sheets.h"

namespace loopscope::gui {

RanksView::RanksView(Document& document)
    : AnalysisView(document, "ranks", tr("Ranks")),
      verdict_(PlainLabel("straggler")),
      ranks_(new SheetView(document, "rankTimes")),
      collectives_(new SheetView(document, "collectives")) {
  InColumn({InRow({verdict_}), InSplitter(Qt::Vertical, {{ranks_, 40}, {collectives_, 60}})}, 1,
           body());
}

Document::Question RanksView::MakeQuestion() {
  return [this](const AnalysedRecord& one) -> std::function<void()> {
    constexpr size_t kMaxCollectives = 500;
    RankSummary summary;
    summary.Add(one.analysis);
    const RankReport report = summary.Report();
    if (report.ranks.size() < 2) return HintAnswer(RankSheets::Verdict(report));
    return [this, verdict = RankSheets::Verdict(report), ranks = RankSheets::Ranks(report),
            collectives = RankSheets::Collectives(report, kMaxCollectives)] {
      verdict_->setText(verdict);
      ranks_->Show(ranks);
      collectives_->Show(collectives);
      collectives_->setVisible(!collectives.rows.empty());
      ShowBody();
    };
  };
}

}  // namespace loopscope::gui

#include "moc_ranks_view.cpp"
