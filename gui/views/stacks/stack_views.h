#pragma once

#include "charts/report_view.h"

namespace loopscope::gui {

/// The weight of each function in sampled stacks.
class FunctionsView : public ReportView {
  Q_OBJECT

 public:
  explicit FunctionsView(Document& document);
};

/// How sampled stacks, or the memory at a snapshot's peak, have changed since the baseline.
class StackChangesView : public ReportView {
  Q_OBJECT

 public:
  explicit StackChangesView(Document& document);

 protected:
  Question MakeQuestion() override;
};

}  // namespace loopscope::gui
