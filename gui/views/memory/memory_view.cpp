#include "views/memory/memory_view.h"

#include "charts/parts.h"
#include "document/qt_text.h"
#include "report/results/memory.h"
#include "report/results/recording_advice.h"

namespace loopscope::gui {

MemoryView::MemoryView(Document& document)
    : AnalysisView(document, "memory", tr("Memory")),
      peak_(PlainLabel("memoryPeak")),
      alive_(new TableView(document, "alive")) {
  choice_->setObjectName("memoryDevice");
  choice_->setAccessibleName(tr("Device"));
  choice_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  InColumn({InRow({choice_, peak_}, 1), InSplitter(Qt::Horizontal, {{chart_, 38}, {alive_, 62}})},
           1, body());
  connect(choice_, &QComboBox::activated, this, &MemoryView::ShowDevice);
  connect(chart_, &Chart::Chosen, this, [this, &document](int sample) {
    document.selection().Follow({.span = TimeSpan{chart_->TimeOf(sample), chart_->TimeOf(sample)}});
  });
  connect(&document.selection(), &SelectionModel::ScopeChanged, this, &MemoryView::AskAgain);
}

Question MemoryView::MakeQuestion() {
  return [this, range = RangeOf(document().selection().scope())](
             const AnalysedRecord& one) -> std::function<void()> {
    constexpr size_t kMaxBlocks = 500;
    const Analysis& analysis = one.analysis;
    const auto devices = std::make_shared<std::vector<Device>>();
    for (MemoryUse& use : FindMemoryUse(analysis, range)) {
      Device& device = devices->emplace_back(Device{std::move(use)});
      device.title = ToQt(report::MemoryTitle(analysis, device.use, analysis.ranks().size() > 1));
      device.peak = ToQt(report::PeakText(analysis, device.use));
      device.alive = report::AliveTable(analysis, device.use, {kMaxBlocks, kMaxBlocks});
    }
    if (devices->empty())
      return HintAnswer(range == kAllTime ? ToQt(report::WithoutMemory(analysis.trace()))
                                          : tr("The selected range has no memory events."));
    return [this, devices] {
      devices_ = devices;
      const QString chosen = choice_->currentText();
      choice_->clear();
      for (const Device& device : *devices) choice_->addItem(device.title);
      choice_->setCurrentText(chosen);
      ShowDevice(choice_->currentIndex());
      ShowBody();
    };
  };
}

void MemoryView::ShowDevice(int index) {
  const Device& device = devices_->at(index);
  peak_->setText(device.peak);
  chart_->Show(device.use, document().trace());
  alive_->Show(device.alive);
}

}  // namespace loopscope::gui

#include "moc_memory_view.cpp"
