#pragma once

#include "charts/analysis_view.h"
#include "charts/table_view.h"
#include "views/ranks/rank_heat_map.h"

namespace loopscope::gui {

/// The straggler, each rank's steps as a table and as a heat map, and the collectives.
class RanksView : public AnalysisView {
  Q_OBJECT

 public:
  explicit RanksView(Document& document);

 protected:
  Question MakeQuestion() override;

 private:
  QLabel* text_;
  TableView* ranks_;
  TableView* collectives_;
  RankHeatMap* heat_ = new RankHeatMap;
};

}  // namespace loopscope::gui
