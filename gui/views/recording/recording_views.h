#pragma once

#include "charts/report_view.h"

namespace loopscope::gui {

/// The native code under each operator of a recording, in all of it or in the selected range.
class OperatorCodeView : public ReportView {
  Q_OBJECT

 public:
  explicit OperatorCodeView(Document& document);

 protected:
  Question MakeQuestion() override;
};

/// How each loop of a recording has changed since the baseline.
class LoopChangesView : public ReportView {
  Q_OBJECT

 public:
  explicit LoopChangesView(Document& document);

 protected:
  Question MakeQuestion() override;
};

}  // namespace loopscope::gui
