#pragma once

#include <QComboBox>
#include <QSplitter>
#include <QToolButton>

#include "charts/analysis_view.h"
#include "views/memory/memory_chart.h"
#include "views/memory/moment_tabs.h"

namespace loopscope::gui {

/// Memory over time, from a trace or a snapshot, and what was alive at its peak in the selected
/// range or at any moment that the user chooses.
class MemoryView : public AnalysisView {
  Q_OBJECT

 public:
  explicit MemoryView(Document& document);

 protected:
  Question MakeQuestion() override;

 private:
  struct Device {
    std::shared_ptr<const MemoryHistory> history;
    QString title;
    QString text;
    Moment peak = 0;
    /// A trace's blocks at the peak, whose rows lead to their slices.
    std::optional<report::Table> alive;
  };

  static std::vector<Device> DevicesOfTrace(const Analysis& analysis, TimeSpan range);
  static std::vector<Device> DevicesOfSnapshots(const Trace& trace);
  const Device& device() const { return devices_.at(choice_->currentIndex()); }
  void ShowDevice();
  void ShowMoment(Moment moment);

  QComboBox* choice_ = new QComboBox;
  QLabel* text_;
  QLabel* moment_;
  QToolButton* to_failure_;
  MemoryChart* chart_ = new MemoryChart;
  MomentTabs* tabs_;
  QSplitter* splitter_ = nullptr;
  std::vector<Device> devices_;
  TimeSpan range_ = kAllTime;
};

}  // namespace loopscope::gui
