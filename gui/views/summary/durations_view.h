#pragma once

#include "analysis/summary.h"
#include "charts/analysis_view.h"
#include "charts/histogram.h"
#include "charts/table_view.h"

namespace loopscope::gui {

/// The histogram of one row of the summary, and the selected call beside a median one.
class DurationsView : public AnalysisView {
  Q_OBJECT

 public:
  explicit DurationsView(Document& document);

  void ShowRow(const std::optional<SummaryRow>& row, GroupBy group_by);

 protected:
  Question MakeQuestion() override;

 private:
  void ShowInsides();

  Histogram* histogram_ = new Histogram("histogram");
  TableView* insides_;
  std::optional<SummaryRow> row_;
  GroupBy group_by_ = GroupBy::kName;
  std::shared_ptr<const Durations> durations_;
  SliceId compared_ = kNoSlice;
  Task insides_task_{document().queries()};
};

/// Which slices the summary counts. Of a whole run those are the timed repeats, as compiling would
/// dwarf the rest.
Summary::Filter SummaryFilter(const Record& record, const std::optional<Region>& scope);

}  // namespace loopscope::gui
