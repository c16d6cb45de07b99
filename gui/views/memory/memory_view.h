#pragma once

#include <QComboBox>

#include "charts/analysis_view.h"
#include "charts/table_view.h"
#include "views/memory/memory_chart.h"

namespace loopscope::gui {

/// Memory over time, its peak in the selected range, and what was alive at that.
class MemoryView : public AnalysisView {
  Q_OBJECT

 public:
  explicit MemoryView(Document& document);

 protected:
  Question MakeQuestion() override;

 private:
  struct Device {
    MemoryUse use;
    QString title;
    QString peak;
    report::Table alive;
  };

  void ShowDevice(int index);

  QComboBox* choice_ = new QComboBox;
  QLabel* peak_;
  MemoryChart* chart_ = new MemoryChart;
  TableView* alive_;
  std::shared_ptr<const std::vector<Device>> devices_;
};

}  // namespace loopscope::gui
