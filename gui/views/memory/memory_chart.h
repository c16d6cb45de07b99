#pragma once

#include <memory>

#include "analysis/busy_time.h"
#include "charts/chart.h"
#include "trace/memory_history.h"

namespace loopscope::gui {

/// Allocated and reserved bytes over time, with the peak and any failed request marked. Its items
/// are the moments.
class MemoryChart : public Chart {
  Q_OBJECT

 public:
  MemoryChart();

  /// Draws the part of the history that is in `range`.
  void Show(std::shared_ptr<const MemoryHistory> history, TimeSpan range, Moment peak);
  void Mark(Moment moment) { SetCurrent(moment); }

 protected:
  std::optional<int> ItemAt(QPoint point) const override;
  std::optional<int> ItemToward(int key) const override;
  QString Describe(int moment) const override;
  void paintEvent(QPaintEvent* event) override;

 private:
  QRect Area() const;
  int64_t TimeAt(int x) const;
  QPointF PointOf(int64_t time, double bytes) const;
  QString EdgeText(int64_t time) const;
  void PaintBytes(QPainter& painter) const;
  void PaintMoments(QPainter& painter) const;

  std::shared_ptr<const MemoryHistory> history_;
  TimeSpan span_;
  Moment peak_ = 0;
  int64_t top_bytes_ = 0;
};

}  // namespace loopscope::gui
