#pragma once

#include "charts/chart.h"
#include "record/tuning.h"

namespace loopscope::gui {

/// The time of each candidate of a search, on a logarithmic scale, and a line for the best so far.
class SearchPlot : public Chart {
  Q_OBJECT

 public:
  SearchPlot();

  void SetTuning(Tuning tuning, double budget_seconds);
  QSize sizeHint() const override { return {280, 120}; }

 protected:
  std::optional<int> ItemAt(QPoint point) const override;
  std::optional<int> ItemToward(int key) const override;
  QString Describe(int item) const override;
  void paintEvent(QPaintEvent* event) override;

 private:
  QRectF Frame() const;
  QPointF PointOf(int64_t elapsed_ns, int64_t ns) const;

  Tuning tuning_;
  double length_ns_ = 1;
  double fastest_ns_ = 1;
  double slowest_ns_ = 2;
};

}  // namespace loopscope::gui
