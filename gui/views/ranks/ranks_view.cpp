#include "views/ranks/ranks_view.h"

#include "charts/parts.h"
#include "charts/report_view.h"
#include "report/results/ranks.h"

namespace loopscope::gui {

RanksView::RanksView(Document& document)
    : AnalysisView(document, "ranks", tr("Ranks")),
      text_(PlainLabel("ranksText")),
      ranks_(new TableView(document, "ranksTable")),
      collectives_(new TableView(document, "collectivesTable")) {
  InColumn({InRow({text_}),
            InSplitter(Qt::Vertical, {{InSplitter(Qt::Horizontal, {{ranks_, 66}, {heat_, 34}}), 50},
                                      {collectives_, 50}})},
           1, body());
  connect(heat_, &Chart::Chosen, this, [this, &document](int item) {
    document.selection().Follow({heat_->StepAt(item).slice, heat_->StepAt(item).span});
  });
}

Question RanksView::MakeQuestion() {
  return [this](const AnalysedRecord& one) -> std::function<void()> {
    constexpr size_t kMaxCollectives = 500;
    RankSummary summary;
    summary.Add(one.analysis);
    RankReport ranks = summary.Report();
    report::Report report = report::RanksReport(ranks, {kMaxCollectives, kMaxCollectives});
    if (ranks.ranks.size() < 2) return HintAnswer(ParagraphsOf(report, "message"));
    return [this, ranks = std::move(ranks), report = std::move(report)] {
      text_->setText(ParagraphsOf(report, "message"));
      ranks_->Show(report.TableAt("ranks"));
      collectives_->Show(report.TableAt("collectives"));
      collectives_->setVisible(!ranks.collectives.empty());
      heat_->Show(ranks);
      heat_->setVisible(heat_->has_cells());
      ShowBody();
    };
  };
}

}  // namespace loopscope::gui

#include "moc_ranks_view.cpp"
