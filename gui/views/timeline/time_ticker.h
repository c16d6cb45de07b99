#pragma once

#include <qcustomplot.h>

namespace loopscope::gui {

/// Labels nanoseconds with one unit, and just enough digits to tell neighbouring ticks apart.
class TimeTicker : public QCPAxisTicker {
 public:
  TimeTicker() { setTickCount(7); }

 protected:
  double getTickStep(const QCPRange& range) override;
  QString getTickLabel(double tick, const QLocale& locale, QChar format, int precision) override;

 private:
  double step_ = 1;
  double largest_ = 0;
};

}  // namespace loopscope::gui
