#include "views/memory/memory_view.h"

#include "charts/parts.h"
#include "document/qt_text.h"
#include "report/results/memory.h"
#include "report/results/memory_history.h"
#include "report/results/recording_advice.h"

namespace loopscope::gui {

MemoryView::MemoryView(Document& document)
    : AnalysisView(document, "memory", tr("Memory")),
      text_(PlainLabel("memoryPeak")),
      moment_(PlainLabel("memoryMoment")),
      to_failure_(TextButton("memoryToFailure", tr("Out of Memory"))),
      tabs_(new MomentTabs(document)) {
  choice_->setObjectName("memoryDevice");
  choice_->setAccessibleName(tr("Device"));
  choice_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  QToolButton* to_peak = TextButton("memoryToPeak", tr("Peak"));
  QToolButton* to_end = TextButton("memoryToEnd", tr("End"));
  QWidget* left = InColumn({chart_, InRow({to_peak, to_failure_, to_end, moment_}, 3)}, 0);
  splitter_ = InSplitter(Qt::Horizontal, {{left, 38}, {tabs_, 62}});
  InColumn({InRow({choice_, text_}, 1), splitter_}, 1, body());

  connect(choice_, &QComboBox::activated, this, &MemoryView::ShowDevice);
  connect(to_peak, &QToolButton::clicked, this, [this] { ShowMoment(device().peak); });
  connect(to_end, &QToolButton::clicked, this, [this] { ShowMoment(device().history->last()); });
  connect(to_failure_, &QToolButton::clicked, this,
          [this] { ShowMoment(device().history->failures.back().moment); });
  connect(chart_, &Chart::Chosen, this, [this, &document](Moment moment) {
    ShowMoment(moment);
    const int64_t time = device().history->TimeOf(moment);
    if (!document.trace().tracks.empty())
      document.selection().Follow({.span = TimeSpan{time, time}});
  });
  connect(&document.selection(), &SelectionModel::ScopeChanged, this, &MemoryView::AskAgain);
}

std::vector<MemoryView::Device> MemoryView::DevicesOfTrace(const Analysis& analysis,
                                                           TimeSpan range) {
  std::vector<Device> devices;
  auto histories = FindMemoryHistories(analysis);
  for (const MemoryUse& use : FindMemoryUse(analysis, range)) {
    const auto history =
        std::make_shared<MemoryHistory>(std::move(histories.at({use.rank, use.name})));
    devices.push_back({history,
                       ToQt(report::MemoryTitle(analysis, use, analysis.ranks().size() > 1)),
                       ToQt(report::PeakText(analysis, use)), PeakOf(*history, range),
                       report::AliveTable(analysis, use, MomentTabs::kRows)});
  }
  return devices;
}

std::vector<MemoryView::Device> MemoryView::DevicesOfSnapshots(const Trace& trace) {
  std::vector<Device> devices;
  for (const Source& source : trace.sources) {
    if (!source.memory) continue;
    for (const MemoryHistory& history : source.memory->devices) {
      const Moment peak = PeakOf(history);
      devices.push_back({{source.memory, &history},
                         ToQt(report::SnapshotTitle(source, history, trace.sources.size() > 1)),
                         ToQt(report::SnapshotText(history, peak)),
                         peak});
    }
  }
  std::ranges::stable_sort(devices, std::greater(), [](const Device& one) {
    return std::pair(!one.history->failures.empty(), one.history->BytesAt(one.peak));
  });
  return devices;
}

Question MemoryView::MakeQuestion() {
  return [this, range = RangeOf(document().selection().scope())](
             const AnalysedRecord& one) -> std::function<void()> {
    const Trace& trace = one.analysis.trace();
    const bool is_snapshot = trace.is_of_snapshots();
    std::vector<Device> devices =
        is_snapshot ? DevicesOfSnapshots(trace) : DevicesOfTrace(one.analysis, range);
    if (devices.empty() && is_snapshot)
      return HintAnswer(tr("The snapshot has no memory on any device."));
    if (devices.empty())
      return HintAnswer(range == kAllTime ? ToQt(report::WithoutMemory(trace))
                                          : tr("The selected range has no memory events."));
    return [this, devices = std::move(devices), range, is_snapshot] {
      devices_ = devices;
      range_ = range;
      // A snapshot has the whole window, and a trace only a strip below its timeline.
      splitter_->setOrientation(is_snapshot ? Qt::Vertical : Qt::Horizontal);
      const QString chosen = choice_->currentText();
      choice_->clear();
      for (const Device& device : devices_) choice_->addItem(device.title);
      choice_->setCurrentText(chosen);
      ShowDevice();
      ShowBody();
    };
  };
}

void MemoryView::ShowDevice() {
  text_->setText(device().text);
  to_failure_->setVisible(!device().history->failures.empty());
  chart_->Show(device().history, range_, device().peak);
  ShowMoment(device().peak);
}

void MemoryView::ShowMoment(Moment moment) {
  chart_->Mark(moment);
  moment_->setText(ToQt(report::AllocatedText(*device().history, moment)));
  tabs_->Show(device().history, moment, moment == device().peak ? device().alive : std::nullopt);
}

}  // namespace loopscope::gui

#include "moc_memory_view.cpp"
