#include "overview/overview_view.h"

#include <QApplication>
#include <QClipboard>

#include "charts/parts.h"
#include "document/qt_text.h"
#include "reports/finding_text.h"
#include "reports/step_report.h"
#include "support/markdown.h"
#include "theme/theme.h"

namespace loopscope::gui {

// All that takes time to work out.
struct OverviewView::Content {
  static constexpr size_t kTopRows = 12;

  explicit Content(const Analysis& analysis)
      : overview(MakeOverview(analysis, kTopRows)),
        headline((StepReport::Headline(analysis) + u'\n' + StepReport::Times(analysis) + u' ' +
                  StepReport::HiddenCommunication(analysis))
                     .trimmed()),
        split(StepReport::Split(analysis)),
        operators(StepReport::Operators(analysis, overview)),
        kernels(StepReport::Kernels(analysis, overview)) {}

  Overview overview;
  QString headline;
  Sheet split;
  Sheet operators;
  Sheet kernels;
};

OverviewView::OverviewView(Document& document)
    : AnalysisView(document, "overview", tr("Overview")),
      headline_(PlainLabel("overviewHeadline")),
      split_(new SheetView(document, "stepSplit")),
      operators_(new SheetView(document, "topOperators")),
      kernels_(new SheetView(document, "topKernels")) {
  findings_->setObjectName("findings");
  findings_->setAccessibleName(tr("Findings"));
  findings_->setFrameShape(QFrame::NoFrame);
  findings_->setOpenLinks(false);
  QToolButton* steps = TextButton("overviewSteps", tr("Choose Steps…"));
  QToolButton* copy = TextButton("copyOverview", tr("Copy as Markdown"));
  phase_->setObjectName("overviewPhase");
  phase_->setAccessibleName(tr("Phase"));
  phase_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  InColumn({InRow({headline_, phase_, steps, copy}),
            InSplitter(Qt::Horizontal,
                       {{InColumn({strip_, split_}, 0), 27},
                        {findings_, 35},
                        {InSplitter(Qt::Vertical, {{operators_, 50}, {kernels_, 50}}), 38}})},
           1, body());
  connect(steps, &QToolButton::clicked, this, [this] { Q_EMIT StepsRequested(possible_marker_); });
  connect(phase_, &QComboBox::activated, this, [this, &document] {
    StepChoice choice = document.shown().analysis->choice();
    choice.phase = phase_->currentData().toString().toStdString();
    document.SetStepChoice(choice);
  });
  connect(copy, &QToolButton::clicked, this,
          [this] { QApplication::clipboard()->setText(markdown_); });
  connect(strip_, &Chart::Chosen, this, [this, &document](int index) {
    document.Follow({strip_->StepAt(index).slice, strip_->StepAt(index).span});
  });
  connect(findings_, &QTextBrowser::anchorClicked, this, [this, &document](const QUrl& link) {
    const Finding& finding = found_.at(link.path().toUInt());
    document.Follow({finding.slice, finding.span, [slices = finding.slices] { return slices; }});
  });
}

Document::Question OverviewView::MakeQuestion() {
  return [this](const AnalysedRecord& one) -> std::function<void()> {
    if (one.analysis.steps().empty())
      return HintAnswer(tr("There is no timeline to divide. The summary has the totals."));
    return [this, &analysis = one.analysis, content = Content(one.analysis)] {
      Show(analysis, content);
    };
  };
}

void OverviewView::Show(const Analysis& analysis, const Content& content) {
  found_ = content.overview.findings;
  possible_marker_ = ToQt(content.overview.possible_marker);
  headline_->setText(content.headline);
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
  operators_->Show(content.operators);
  kernels_->Show(content.kernels);
  operators_->setVisible(!content.operators.rows.empty());
  kernels_->setVisible(!content.kernels.rows.empty());

  const auto paragraph = [](const QString& text) {
    return ToQt(MarkdownText(text.toStdString())) + u'\n';
  };
  QStringList markdown{paragraph(StepReport::Headline(analysis)),
                       paragraph(StepReport::Times(analysis))};
  QString html;
  if (const QString doubt = FindingText::Doubt(analysis.trace().problems); !doubt.isEmpty()) {
    html = QStringLiteral("<p style='margin:0 0 6px 0'><b>%1</b></p>").arg(doubt.toHtmlEscaped());
    markdown << paragraph(doubt);
  }
  if (const Sheet phases = StepReport::Phases(analysis); !phases.rows.empty())
    markdown << phases.Markdown();
  markdown << content.split.Markdown();
  if (const QString hidden = StepReport::HiddenCommunication(analysis); !hidden.isEmpty())
    markdown << paragraph(hidden);
  const FindingText text(analysis, content.overview);
  for (int index = 0; const Finding& finding : found_) {
    html += QStringLiteral(
                "<p style='margin:0 0 6px 0'><a href='%1'><b>%2</b></a>&nbsp; %3 "
                "<span style='color:%4'>%5 %6</span></p>")
                .arg(QString::number(index++), text.Cost(finding).toHtmlEscaped(),
                     text.Sentence(finding).toHtmlEscaped(), theme::MutedText().name(),
                     text.Remedy(finding).toHtmlEscaped(), text.Caveat(finding).toHtmlEscaped());
    markdown << paragraph(tr("%1: %2").arg(text.Cost(finding), text.Paragraph(finding)));
  }
  for (const QString& advice : StepReport::Advice(analysis, content.overview))
    html += QStringLiteral("<p style='margin:0 0 6px 0; color:%1'>%2</p>")
                .arg(theme::MutedText().name(), advice.toHtmlEscaped());
  findings_->setHtml(html);
  for (const Sheet* sheet : {&content.operators, &content.kernels}) {
    if (!sheet->rows.empty()) markdown << sheet->Markdown();
  }
  markdown_ = markdown.join(u'\n');
  ShowBody();
}

void OverviewView::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange && has_answer()) AskAgain();
}

}  // namespace loopscope::gui

#include "moc_overview_view.cpp"
