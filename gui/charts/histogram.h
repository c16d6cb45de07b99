#pragma once

#include <memory>

#include "analysis/durations.h"
#include "charts/chart.h"

namespace loopscope::gui {

/// How long the calls of one row take. Several sets lie one above another, on one axis.
class Histogram : public Chart {
  Q_OBJECT

 public:
  struct Series {
    QString title;
    std::shared_ptr<const Durations> durations;
  };

  explicit Histogram(const char* name);

  void Show(std::vector<Series> series);
  /// Outlines the bar that holds a duration of the last series.
  void Mark(int64_t ns);
  size_t SeriesOf(int bar) const { return bar / bins(); }
  std::span<const Durations::Call> CallsOf(int bar) const;

  QSize sizeHint() const override { return {300, 130}; }

 protected:
  std::optional<int> ItemAt(QPoint point) const override;
  std::optional<int> ItemToward(int key) const override;
  QString Describe(int bar) const override;
  void paintEvent(QPaintEvent* event) override;

 private:
  int bins() const { return static_cast<int>(edges_.size()) - 1; }
  QRectF AreaOf(size_t series) const;
  void DrawSeries(QPainter& painter, size_t series) const;

  std::vector<Series> series_;
  std::vector<double> edges_;
};

}  // namespace loopscope::gui
