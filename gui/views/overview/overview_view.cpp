#include "views/overview/overview_view.h"

#include <QApplication>
#include <QClipboard>

#include "charts/parts.h"
#include "document/qt_text.h"
#include "report/render.h"
#include "report/results/overview.h"
#include "report/results/problems.h"
#include "report/results/recording_advice.h"
#include "report/results/recording_operators.h"
#include "report/results/steps.h"
#include "theme/theme.h"

namespace loopscope::gui {

// All that takes time to work out.
struct OverviewView::Content {
  static constexpr size_t kTopRows = 12;

  explicit Content(const Analysis& analysis)
      : overview(MakeOverview(analysis, kTopRows)),
        report(report::OverviewReport(analysis, overview)),
        split(report::SplitTable(analysis)),
        headline(report::Join({report::TraceHeadline(analysis),
                               report::Sentences({report::StepTimes(analysis),
                                                  report::HiddenCommunication(analysis)})},
                              "\n")),
        advice(report::RecordingAdvice(analysis, overview)) {}

  Overview overview;
  report::Report report;
  report::Table split;
  report::Message headline;
  report::Messages advice;
};

OverviewView::OverviewView(Document& document)
    : AnalysisView(document, "overview", tr("Overview")),
      headline_(PlainLabel("overviewHeadline")),
      split_(new TableView(document, "stepSplit")),
      operators_(new TableView(document, "topOperators")),
      kernels_(new TableView(document, "topKernels")),
      native_(new TableView(document, "nativeCode")) {
  findings_->setObjectName("findings");
  findings_->setAccessibleName(tr("Findings"));
  findings_->setFrameShape(QFrame::NoFrame);
  findings_->setOpenLinks(false);
  QToolButton* steps = TextButton("overviewSteps", tr("Choose Steps…"));
  QToolButton* copy = TextButton("copyOverview", tr("Copy as Markdown"));
  phase_->setObjectName("overviewPhase");
  phase_->setAccessibleName(tr("Phase"));
  phase_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  InColumn(
      {InRow({headline_, phase_, steps, copy}),
       InSplitter(
           Qt::Horizontal,
           {{InColumn({strip_, split_}, 0), 27},
            {findings_, 35},
            {InSplitter(Qt::Vertical, {{operators_, 50}, {kernels_, 50}, {native_, 50}}), 38}})},
      1, body());
  connect(steps, &QToolButton::clicked, this, [this] { Q_EMIT StepsRequested(possible_marker_); });
  connect(phase_, &QComboBox::activated, this, [this, &document] {
    StepChoice choice = document.snapshot().step_choice();
    choice.phase = phase_->currentData().toString().toStdString();
    document.SetStepChoice(choice);
  });
  connect(copy, &QToolButton::clicked, this,
          [this] { QApplication::clipboard()->setText(markdown_); });
  connect(strip_, &Chart::Chosen, this, [this, &document](int index) {
    document.selection().Follow({strip_->StepAt(index).slice, strip_->StepAt(index).span});
  });
  connect(findings_, &QTextBrowser::anchorClicked, this, [this, &document](const QUrl& link) {
    document.selection().Follow(found_.rows.at(link.path().toUInt()).target);
  });
}

Question OverviewView::MakeQuestion() {
  return
      [this, snapshot = document().snapshot()](const AnalysedRecord& one) -> std::function<void()> {
        if (one.analysis.steps().empty())
          return HintAnswer(tr("There is no timeline to divide. The summary has the totals."));
        Content content(one.analysis);
        if (const std::optional<OpenedRecording> opened = AsRecording(one.record))
          AddNativeCodeOfSteps(*opened, snapshot.times(), one.analysis, content.report);
        return [this, &analysis = one.analysis, content = std::move(content)] {
          Show(analysis, content);
        };
      };
}

void OverviewView::Show(const Analysis& analysis, const Content& content) {
  found_ = content.report.TableAt("findings");
  possible_marker_ = ToQt(content.overview.possible_marker);
  headline_->setText(ToQt(content.headline));
  phase_->clear();
  for (const auto& [name, steps] : analysis.phases()) {
    phase_->addItem(tr("%1: %Ln step(s), median %2", nullptr, static_cast<int>(steps.count))
                        .arg(ToQt(name), DurationText(steps.median_ns)),
                    ToQt(name));
  }
  phase_->setCurrentIndex(phase_->findData(ToQt(analysis.phase())));
  phase_->setVisible(phase_->count() > 1);
  strip_->Show(analysis, content.overview.steps);
  strip_->setVisible(!analysis.marked().steps.empty());
  split_->Show(content.split);
  split_->FitHeight(static_cast<int>(content.split.rows.size()));
  split_->parentWidget()->layout()->setAlignment(split_, Qt::AlignTop);
  for (int part = 0; part < split_->topLevelItemCount(); ++part)
    split_->topLevelItem(part)->setIcon(0, theme::ColourIcon(PartColour(part)));
  for (const auto& [view, key] : {std::pair(operators_, "operators"),
                                  std::pair(kernels_, "kernels"), std::pair(native_, "native")}) {
    view->Show(content.report.TableAt(key));
    view->setVisible(content.report.TableAt(key).has_shown_rows());
  }

  const auto escaped = [](const report::Message& message) { return ToQt(message).toHtmlEscaped(); };
  QString html;
  if (const report::Message doubt = report::Doubt(analysis.trace().problems); !doubt.empty())
    html = QStringLiteral("<p style='margin:0 0 6px 0'><b>%1</b></p>").arg(escaped(doubt));
  for (int index = 0; const report::Row& finding : found_.rows) {
    const auto part = [&](const char* key) { return escaped(found_.At(finding, key).text()); };
    html += QStringLiteral(
                "<p style='margin:0 0 6px 0'><a href='%1'><b>%2</b></a>&nbsp; %3 "
                "<span style='color:%4'>%5 %6 %7</span></p>")
                .arg(QString::number(index++), part("ns"), part("message"),
                     theme::MutedText().name(), part("remedy"), part("gain_ns"), part("caveat"));
  }
  for (const report::Message& advice : content.advice)
    html += QStringLiteral("<p style='margin:0 0 6px 0; color:%1'>%2</p>")
                .arg(theme::MutedText().name(), escaped(advice));
  findings_->setHtml(html);
  markdown_ = ToQt(RenderMarkdown(content.report));
  ShowBody();
}

void OverviewView::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange && has_answer()) AskAgain();
}

}  // namespace loopscope::gui

#include "moc_overview_view.cpp"
