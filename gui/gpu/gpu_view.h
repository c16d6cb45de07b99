#pragma once

#include <QCheckBox>
#include <QTabWidget>

#include "charts/analysis_view.h"
#include "charts/sheet_view.h"
#include "reports/gpu_sheets.h"

namespace loopscope::gui {

/// How busy each GPU is in the selected range, and why it waits.
class GpuView : public AnalysisView {
  Q_OBJECT

 public:
  explicit GpuView(Document& document);

 protected:
  Document::Question MakeQuestion() override;

 private:
  std::vector<SheetView*> tables_;  // In the order of `GpuSheets::All`.
  QCheckBox* draws_path_ = new QCheckBox;
};

}  // namespace loopscope::gui
