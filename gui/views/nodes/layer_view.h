#pragma once

#include "charts/report_view.h"

namespace loopscope::gui {

/// A model's time and FLOP/s, by layer and by type of operator.
class LayerView : public ReportView {
  Q_OBJECT

 public:
  explicit LayerView(Document& document);

 protected:
  Question MakeQuestion() override;
};

}  // namespace loopscope::gui
