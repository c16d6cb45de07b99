#include "views/gpu/gpu_view.h"

#include <QTabBar>

#include "charts/parts.h"
#include "document/qt_text.h"
#include "report/results/recording_advice.h"
#include "theme/theme.h"

namespace loopscope::gui {

GpuView::GpuView(Document& document) : AnalysisView(document, "gpu", tr("GPU")) {
  enum Table : uint8_t { kDevices, kIdle, kGaps, kPath, kDelays, kCopies, kGraphs };
  for (const char* name :
       {"gpuDevices", "gpuIdle", "gpuGaps", "gpuPath", "gpuDelays", "gpuCopies", "gpuGraphs"})
    tables_.push_back(new TableView(document, name));
  draws_path_->setObjectName("drawsPath");
  draws_path_->setText(tr("Draw the selected step's path on the timeline (P)"));
  const report::GpuTables titled;
  auto* tabs = new QTabWidget;
  tabs->setObjectName("gpuTabs");
  tabs->setDocumentMode(true);
  tabs->tabBar()->setProperty(theme::kIsInnerTabs, true);
  tabs->addTab(tables_[kIdle], ToQt(titled.idle.title));
  tabs->addTab(tables_[kGaps], tr("Longest gaps"));
  tabs->addTab(InColumn({InRow({draws_path_}), tables_[kPath]}, 1), ToQt(titled.path.title));
  tabs->addTab(tables_[kDelays], ToQt(titled.delays.title));
  tabs->addTab(tables_[kCopies], ToQt(titled.copies.title));
  tabs->addTab(tables_[kGraphs], ToQt(titled.graphs.title));
  InColumn({tables_[kDevices], tabs}, 1, body());
  connect(draws_path_, &QCheckBox::clicked, &document.selection(),
          &SelectionModel::ShowCriticalPath);
  connect(&document.selection(), &SelectionModel::ScopeChanged, this, &GpuView::AskAgain);
  connect(&document.selection(), &SelectionModel::PathChanged, this, [this, &document] {
    draws_path_->setChecked(document.selection().critical_path() != nullptr);
    if (draws_path_->isChecked()) AskAgain();
  });
}

Question GpuView::MakeQuestion() {
  return [this, scope = document().selection().scope(),
          drawn = document().selection().critical_path()](
             const AnalysedRecord& one) -> std::function<void()> {
    constexpr size_t kMaxGaps = 200;
    constexpr int kMaxDeviceRows = 4;
    const Analysis& analysis = one.analysis;
    if (analysis.devices().empty()) return HintAnswer(ToQt(report::WithoutGpu(analysis.trace())));
    report::GpuTables tables;
    for (const GpuReport& gpu : ReportGpus(analysis, kMaxGaps, RangeOf(scope))) {
      if (IsInScope(analysis, *gpu.device, scope))
        tables.Add(analysis, gpu, gpu.device->name, analysis.devices().size() == 1);
    }
    if (tables.devices.rows.empty())
      return HintAnswer(
          tr("No GPU is at work in the selected range, or on the tracks that are shown."));
    const size_t step = drawn ? drawn->step : analysis.MedianStep();
    tables.AddPath(analysis, drawn ? drawn->parts : CriticalPath(analysis, step),
                   analysis.has_steps() ? analysis.trace().Name(analysis.steps()[step].slice) : "");
    return [this, all = std::vector{tables.devices, tables.idle, tables.gaps, tables.path,
                                    tables.delays, tables.copies, tables.graphs}] {
      for (size_t table = 0; table < all.size(); ++table) tables_[table]->Show(all[table]);
      // The tabs are in the order of the tables after the first.
      for (size_t table = 2; table < all.size(); ++table)
        findChild<QTabWidget*>()->setTabVisible(static_cast<int>(table) - 1,
                                                all[table].has_shown_rows());
      tables_[0]->FitHeight(kMaxDeviceRows);
      ShowBody();
    };
  };
}

}  // namespace loopscope::gui

#include "moc_gpu_view.cpp"
