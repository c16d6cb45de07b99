#pragma once

#include "analysis/analysis.h"
#include "charts/chart.h"

namespace loopscope::gui {

/// A bar for each step, split into its parts. Those that are left out of averages are hatched.
class StepStrip : public Chart {
  Q_OBJECT

 public:
  StepStrip();

  /// The analysis must last for as long as this can be seen.
  void Show(const Analysis& analysis, const StepStatistics& steady);
  const TraceStep& StepAt(int index) const { return analysis_->marked().steps[index]; }

 protected:
  std::optional<int> ItemAt(QPoint point) const override;
  std::optional<int> ItemToward(int key) const override;
  QString Describe(int index) const override;
  void paintEvent(QPaintEvent* event) override;

 private:
  int count() const {
    return analysis_ != nullptr ? static_cast<int>(analysis_->marked().steps.size()) : 0;
  }
  QRectF Area() const;
  /// With more steps than room, a bar stands for several, and shows the longest.
  int Bars() const;
  double BarWidth() const;
  int StepOfBar(int bar) const;
  double Y(int64_t ns) const;
  void DrawBar(QPainter& painter, int bar) const;

  const Analysis* analysis_ = nullptr;
  StepStatistics steady_;
  int64_t top_ns_ = 1;
};

}  // namespace loopscope::gui
