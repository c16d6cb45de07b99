#include "views/efficiency/efficiency_view.h"

#include <QRegularExpressionValidator>
#include <QTabBar>

#include "charts/parts.h"
#include "charts/report_view.h"
#include "document/qt_text.h"
#include "report/results/efficiency.h"
#include "theme/theme.h"

namespace loopscope::gui {
namespace {

constexpr size_t kMaxEfficiencyRows = 1000;
// The tables on each tab. A tab is shown if any of its tables has rows. One has only the roofline.
const std::vector<std::vector<std::string>> kTablesOfTab{
    {"rows"}, {}, {"classes", "phases", "steps"}, {"kernels"}, {"collectives"}, {"batches"}};

std::optional<double> PeakIn(const QLineEdit& field) {
  const std::optional<double> number = ParseNumber(field.text().toStdString());
  return number > 0 ? number : std::nullopt;
}

}  // namespace

EfficiencyView::EfficiencyView(Document& document)
    : AnalysisView(document, "efficiency", tr("Efficiency")),
      text_(PlainLabel("efficiencyText")),
      advice_(PlainLabel("efficiencyAdvice")),
      tflops_(PeakField("peakTflops", tr("Your own peak in TFLOP/s"), tr("TFLOP/s"))),
      gbps_(PeakField("peakGbps", tr("Your own peak in GB/s"), tr("GB/s"))),
      capture_(TextButton("addCapture", tr("Add the Capture…"))) {
  for (const std::vector<std::string>& keys : kTablesOfTab) {
    for (const std::string& key : keys)
      tables_[key] = new TableView(document, ("efficiency_" + key).c_str());
  }
  tabs_->setObjectName("efficiencyTabs");
  tabs_->setDocumentMode(true);
  tabs_->tabBar()->setProperty(theme::kIsInnerTabs, true);
  tabs_->addTab(tables_["rows"], tr("Operators"));
  tabs_->addTab(roofline_, tr("Roofline"));
  tabs_->addTab(
      InSplitter(
          Qt::Horizontal,
          {{tables_["classes"], 28},
           {InSplitter(Qt::Vertical, {{tables_["phases"], 50}, {tables_["steps"], 50}}), 72}}),
      tr("Classes"));
  tabs_->addTab(tables_["kernels"], tr("Without an Operator"));
  tabs_->addTab(tables_["collectives"], tr("Collectives"));
  tabs_->addTab(tables_["batches"], tr("Batches"));
  QWidget* controls = InRow({capture_, new QLabel(tr("Your peaks:")), tflops_, gbps_});
  controls->layout()->setContentsMargins(6, 0, 6, 0);
  tabs_->setCornerWidget(controls);
  advice_->setForegroundRole(QPalette::PlaceholderText);
  advice_->setContentsMargins(6, 2, 6, 2);
  InColumn({InRow({text_}), tabs_, advice_}, 1, body());
  connect(capture_, &QToolButton::clicked, this, &EfficiencyView::CaptureRequested);
  connect(tables_["rows"], &TableView::RowChosen, this,
          [this](size_t row) { roofline_->Mark(static_cast<int>(row)); });
  connect(roofline_, &Chart::Chosen, this, [this, &document](int row) {
    tables_["rows"]->MarkRow(row);
    document.selection().Follow(operator_targets_.at(row));
  });
  // Peaks that were given for one device must not be applied to the next file's.
  connect(&document, &Document::RecordChanged, this, [this, &document] {
    if (!document.is_reloaded()) SetPeaks({});
  });
}

QLineEdit* EfficiencyView::PeakField(const char* name, const QString& title, const QString& unit) {
  auto* field = new QLineEdit;
  field->setObjectName(name);
  field->setAccessibleName(title);
  field->setToolTip(title);
  field->setPlaceholderText(unit);
  field->setFixedWidth(10 * fontMetrics().horizontalAdvance(u'0'));
  field->setValidator(new QRegularExpressionValidator(
      QRegularExpression(QStringLiteral(R"(\d{0,9}(\.\d{0,6})?)")), field));
  connect(field, &QLineEdit::textChanged, this, &EfficiencyView::AskAgain);
  return field;
}

void EfficiencyView::SetPeaks(const PeakOverride& peaks) {
  tflops_->setText(peaks.tflops ? QString::number(*peaks.tflops) : QString());
  gbps_->setText(peaks.gbps ? QString::number(*peaks.gbps) : QString());
}

Question EfficiencyView::MakeQuestion() {
  return [this, peaks = PeakOverride{PeakIn(*tflops_), PeakIn(*gbps_)}](const AnalysedRecord& one) {
    const auto efficiency =
        std::make_shared<const Efficiency>(MeasureEfficiency(one.analysis, peaks));
    return [this, efficiency,
            report = report::EfficiencyReport(one.analysis, *efficiency,
                                              {kMaxEfficiencyRows, kMaxEfficiencyRows})] {
      Show(*efficiency, report);
    };
  };
}

void EfficiencyView::Show(const Efficiency& efficiency, const report::Report& report) {
  const QString text = ParagraphsOf(report, "");
  if (efficiency.total_ns == 0) return ShowHint(text);
  text_->setText(text);
  text_->parentWidget()->setVisible(!text.isEmpty());
  advice_->setText(ParagraphsOf(report, "advice[]"));
  advice_->setVisible(!advice_->text().isEmpty());
  capture_->setVisible(efficiency.replayed_ns > efficiency.replayed_with_operator_ns);
  roofline_->Show(efficiency, kMaxEfficiencyRows);
  for (int tab = 0; const std::vector<std::string>& keys : kTablesOfTab) {
    bool has_rows = keys.empty() && roofline_->has_points();
    for (const std::string& key : keys) {
      const report::Table& table = report.TableAt(key);
      tables_[key]->Show(table);
      if (keys.size() > 1) tables_[key]->setVisible(table.has_shown_rows());
      has_rows = has_rows || table.has_shown_rows();
    }
    tabs_->setTabVisible(tab++, has_rows);
  }
  operator_targets_.clear();
  for (const report::Row& row : report.TableAt("rows").rows)
    operator_targets_.push_back(row.target);
  ShowBody();
}

}  // namespace loopscope::gui

#include "moc_efficiency_view.cpp"
