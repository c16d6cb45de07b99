#pragma once

#include <QCheckBox>
#include <QTabWidget>

#include "charts/analysis_view.h"
#include "charts/table_view.h"
#include "report/results/gpu.h"

namespace loopscope::gui {

/// How busy each GPU is in the selected range, and why it waits.
class GpuView : public AnalysisView {
  Q_OBJECT

 public:
  explicit GpuView(Document& document);

 protected:
  Question MakeQuestion() override;

 private:
  std::vector<TableView*> tables_;  // In the order of `report::GpuTables`.
  QCheckBox* draws_path_ = new QCheckBox;
};

}  // namespace loopscope::gui
