#include "views/compare/compare_view.h"

#include <QApplication>
#include <QClipboard>

#include "charts/parts.h"
#include "document/qt_text.h"
#include "report/render.h"

namespace loopscope::gui {

CompareView::CompareView(Document& document)
    : AnalysisView(document, "compare", tr("Compare")),
      verdict_(PlainLabel("verdict")),
      differences_(new TableView(document, "differences")),
      split_(new TableView(document, "compareSplit")),
      layers_(new TableView(document, "compareLayers")),
      rows_(new TableView(document, "compareRows")),
      kernels_(new TableView(document, "compareKernels")) {
  constexpr size_t kTicketRows = 10;
  QToolButton* copy = TextButton("copyComparison", tr("Copy as Markdown"));
  QToolButton* typical = TextButton("typicalCalls", tr("Typical Calls"));
  QToolButton* worst = TextButton("worstCalls", tr("Worst Calls"));
  details_ = InColumn({histogram_, InRow({typical, worst, new QWidget}, 2), kernels_}, 0);
  auto* context = InSplitter(Qt::Horizontal, {{differences_, 48}, {split_, 52}});
  InColumn(
      {InRow({verdict_, copy}),
       InSplitter(
           Qt::Horizontal,
           {{InColumn({context, InSplitter(Qt::Horizontal, {{layers_, 45}, {rows_, 55}})}, 1), 78},
            {details_, 22}})},
      1, body());

  connect(copy, &QToolButton::clicked, this, [this] {
    QApplication::clipboard()->setText(
        ToQt(RenderMarkdown(report_->ToReport({kTicketRows, kTicketRows}))));
  });
  connect(typical, &QToolButton::clicked, this, [this] { FollowCalls(0.5); });
  connect(worst, &QToolButton::clicked, this, [this] { FollowCalls(1); });
  connect(rows_, &TableView::RowChosen, this, [this](size_t line) {
    // A loop's row selects its frame by itself.
    if (const std::optional<size_t> row = indices_[line])
      ShowRow(*row, rows_->currentItem()->parent()->parent() == nullptr);
  });
  connect(histogram_, &Chart::Chosen, this, [this, &document](int bar) {
    const SelectionTarget target{histogram_->CallsOf(bar).back().slice};
    histogram_->SeriesOf(bar) == kBefore ? document.selection().FollowBoth(target, {})
                                         : document.selection().Follow(target);
  });
  connect(&document.comparison(), &ComparisonModel::Changed, this, &CompareView::Discard);
}

Question CompareView::MakeQuestion() {
  durations_task_.Cancel();
  const auto baseline = document().comparison().can_compare()
                            ? document().comparison().baseline().analysis()
                            : nullptr;
  return [this, baseline](const AnalysedRecord& after) -> std::function<void()> {
    if (!baseline)
      return HintAnswer(
          tr("Choose File > Compare With to set this against an earlier trace or run.\n"
             "Or pin this as the baseline (B), and open or run another."));
    return [this, report = std::make_shared<const report::CompareReport>(baseline->WithRecord(),
                                                                         after)] { Show(report); };
  };
}

void CompareView::Show(const std::shared_ptr<const report::CompareReport>& report) {
  constexpr size_t kMaxRows = 300;
  constexpr int kContextRows = 4;
  report_ = report;
  verdict_->setText(
      tr("Against %1. %2").arg(document().comparison().title(), ToQt(report->Verdict())));
  differences_->Show(report->Differences());
  split_->Show(report->Split());
  for (TableView* view : {differences_, split_}) view->FitHeight(kContextRows, kContextRows);
  layers_->Show(report->Layers());
  layers_->setVisible(!report->Layers().rows.empty());
  indices_.clear();
  report::Table rows = report->Rows(kMaxRows, &indices_);
  rows.HideColumn(loopscope::report::Tr("Kernels"));  // They have a table of their own.
  rows_->Show(std::move(rows));
  details_->setEnabled(false);
  histogram_->Show({});
  ShowBody();
  if (const auto first = std::ranges::find_if(indices_, &std::optional<size_t>::has_value);
      first != indices_.end()) {
    rows_->MarkRow(first - indices_.begin());
    ShowRow(first->value_or(0), false);
  }
}

void CompareView::ShowRow(size_t row, bool lights) {
  kernels_->Show(report_->KernelsOf(row));
  kernels_->FitHeight(4);
  kernels_->setVisible(kernels_->topLevelItemCount() > 0);
  if (lights) {
    const auto target = [report = report_, row](Side side) {
      return SelectionTarget{
          .slices = [report, row, side] { return report->comparison().SlicesOf(row, side); },
          .frame = side == kAfter ? report->comparison().rows[row].sides[side].frame : kNoFrame};
    };
    document().selection().FollowBoth(target(kBefore), target(kAfter));
  }
  durations_task_.Start(Ask(
      document().snapshot(),
      [this, row, report = report_,
       before = document().comparison().baseline().shared_record()](const AnalysedRecord& after) {
        const auto of = [&](const Record& record, Side side) {
          return std::make_shared<const Durations>(record.trace,
                                                   report->comparison().SlicesOf(row, side));
        };
        return [this, durations = std::array{of(*before, kBefore), of(after.record, kAfter)}] {
          durations_ = durations;
          histogram_->Show({{tr("Before"), durations[kBefore]}, {tr("After"), durations[kAfter]}});
          details_->setEnabled(true);
        };
      }));
}

void CompareView::FollowCalls(double fraction) {
  const auto target = [&](Side side) {
    return durations_[side]->empty() ? SelectionTarget()
                                     : SelectionTarget{durations_[side]->At(fraction).slice};
  };
  document().selection().FollowBoth(target(kBefore), target(kAfter));
}

}  // namespace loopscope::gui

#include "moc_compare_view.cpp"
