#pragma once

#include <vector>

#include "analysis/rank_summary.h"
#include "charts/chart.h"

namespace loopscope::gui {

/// Ranks by steps. A cell is the hotter, the longer the rank kept others waiting, or without
/// collectives, the longer it took than the median rank. An item is an index among the cells that
/// have a step.
class RankHeatMap : public Chart {
  Q_OBJECT

 public:
  RankHeatMap();

  void Show(const RankReport& report);
  bool has_cells() const { return !cells_.empty(); }
  const RankStep& StepAt(int item) const { return cells_.at(item).step; }
  QRectF RectOf(int item) const;

 protected:
  std::optional<int> ItemAt(QPoint point) const override;
  std::optional<int> ItemToward(int key) const override;
  QString Describe(int item) const override;
  void paintEvent(QPaintEvent* event) override;

 private:
  struct Cell {
    QPoint place;  // The step, and the rank.
    RankStep step;
    double excess_ns = 0;
  };

  QRectF GridArea() const;
  std::optional<int> ItemIn(QPoint place) const;
  void PaintSteps(QPainter& painter, const QRectF& area) const;

  QStringList ranks_;
  QStringList steps_;  // What each column is headed with.
  bool has_delays_ = false;
  std::vector<Cell> cells_;
};

}  // namespace loopscope::gui
