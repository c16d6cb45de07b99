#pragma once

#include <QToolButton>

#include "charts/analysis_view.h"
#include "charts/histogram.h"
#include "charts/table_view.h"
#include "report/results/compare.h"

namespace loopscope::gui {

/// What changed since the baseline, and for the chosen row, its calls on both sides.
class CompareView : public AnalysisView {
  Q_OBJECT

 public:
  explicit CompareView(Document& document);

 protected:
  Question MakeQuestion() override;

 private:
  void Show(const std::shared_ptr<const report::CompareReport>& report);
  void ShowRow(size_t row, bool lights);
  /// Goes to the call at this percentile, on both timelines.
  void FollowCalls(double fraction);

  QLabel* verdict_;
  TableView* differences_;
  TableView* split_;
  TableView* layers_;
  TableView* rows_;
  Histogram* histogram_ = new Histogram("compareHistogram");
  TableView* kernels_;
  QWidget* details_;
  std::shared_ptr<const report::CompareReport> report_;
  std::vector<std::optional<size_t>> indices_;  // Of each line of `rows_`, in the comparison.
  std::array<std::shared_ptr<const Durations>, 2> durations_;
  Task durations_task_{document().queries()};
};

}  // namespace loopscope::gui
