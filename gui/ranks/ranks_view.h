#pragma once

#include "charts/analysis_view.h"
#include "charts/sheet_view.h"

namespace loopscope::gui {

/// The steps of each rank, the straggler, and what each collective waited for it.
class RanksView : public AnalysisView {
  Q_OBJECT

 public:
  explicit RanksView(Document& document);

 protected:
  Document::Question MakeQuestion() override;

 private:
  QLabel* verdict_;
  SheetView* ranks_;
  SheetView* collectives_;
};

}  // namespace loopscope::gui
