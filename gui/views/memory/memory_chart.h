#pragma once

#include "analysis/memory_use.h"
#include "charts/chart.h"

namespace loopscope::gui {

/// Allocated bytes over time, with the peak marked. Its items are the samples.
class MemoryChart : public Chart {
  Q_OBJECT

 public:
  MemoryChart();

  /// `use` must last for as long as this can be seen.
  void Show(const MemoryUse& use, const Trace& trace);
  int64_t TimeOf(int sample) const { return use_->allocated.samples()[sample].time; }

 protected:
  std::optional<int> ItemAt(QPoint point) const override;
  std::optional<int> ItemToward(int key) const override;
  QString Describe(int sample) const override;
  void paintEvent(QPaintEvent* event) override;

 private:
  QRect Area() const;
  int64_t TimeAt(int x) const;
  QPointF PointOf(int64_t time, double bytes) const;

  const MemoryUse* use_ = nullptr;
  int64_t origin_ = 0;
  int64_t peak_time_ = 0;
};

}  // namespace loopscope::gui
