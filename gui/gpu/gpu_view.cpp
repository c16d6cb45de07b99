#include "gpu/gpu_view.h"

#include "charts/parts.h"
#include "document/qt_text.h"
#include "reports/step_report.h"

namespace loopscope::gui {

GpuView::GpuView(Document& document) : AnalysisView(document, "gpu", tr("GPU")) {
  enum Table : uint8_t { kDevices, kIdle, kGaps, kPath, kDelays, kCopies, kGraphs };
  for (const char* name :
       {"gpuDevices", "gpuIdle", "gpuGaps", "gpuPath", "gpuDelays", "gpuCopies", "gpuGraphs"})
    tables_.push_back(new SheetView(document, name));
  draws_path_->setObjectName("drawsPath");
  draws_path_->setText(tr("Draw the selected step's path on the timeline (P)"));
  const GpuSheets titled;
  auto* tabs = new QTabWidget;
  tabs->setObjectName("gpuTabs");
  tabs->setDocumentMode(true);
  tabs->addTab(InSplitter(Qt::Horizontal, {{tables_[kIdle], 35}, {tables_[kGaps], 65}}),
               titled.idle.title);
  tabs->addTab(InColumn({InRow({draws_path_}), tables_[kPath]}, 1), titled.path.title);
  for (const Table table : {kDelays, kCopies, kGraphs})
    tabs->addTab(tables_[table], titled.All()[table].title);
  InColumn({tables_[kDevices], tabs}, 1, body());
  connect(draws_path_, &QCheckBox::clicked, &document, &Document::ShowCriticalPath);
  connect(&document, &Document::ScopeChanged, this, &GpuView::AskAgain);
  connect(&document, &Document::PathChanged, this, [this, &document] {
    draws_path_->setChecked(document.critical_path() != nullptr);
    if (draws_path_->isChecked()) AskAgain();
  });
}

Document::Question GpuView::MakeQuestion() {
  return [this, scope = document().scope(),
          drawn = document().critical_path()](const AnalysedRecord& one) -> std::function<void()> {
    constexpr size_t kMaxGaps = 200;
    constexpr int kMaxDeviceRows = 4;
    const Analysis& analysis = one.analysis;
    if (analysis.devices().empty()) return HintAnswer(StepReport::WithoutGpu(analysis.trace()));
    GpuSheets sheets;
    for (const GpuReport& report : ReportGpus(analysis, kMaxGaps, RangeOf(scope))) {
      if (IsInScope(analysis, *report.device, scope))
        sheets.Add(analysis, report, ToQt(report.device->name), analysis.devices().size() == 1);
    }
    if (sheets.devices.rows.empty())
      return HintAnswer(
          tr("No GPU is at work in the selected range, or on the tracks that are shown."));
    const size_t step = drawn ? drawn->step : analysis.MedianStep();
    sheets.AddPath(analysis, drawn ? drawn->parts : CriticalPath(analysis, step),
                   analysis.has_steps() ? ToQt(analysis.trace().Name(analysis.steps()[step].slice))
                                        : QString());
    return [this, all = sheets.All()] {
      for (size_t table = 0; table < all.size(); ++table) tables_[table]->Show(all[table]);
      tables_[0]->FitHeight(kMaxDeviceRows);
      ShowBody();
    };
  };
}

}  // namespace loopscope::gui

#include "moc_gpu_view.cpp"
