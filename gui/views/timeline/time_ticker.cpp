#include "views/timeline/time_ticker.h"

#include <algorithm>
#include <cmath>

namespace loopscope::gui {

double TimeTicker::getTickStep(const QCPRange& range) {
  double magnitude = 1;
  const double mantissa = getMantissa(range.size() / tickCount(), &magnitude);
  step_ = std::max(1.0, pickClosest(mantissa, {1, 2, 5, 10}) * magnitude);
  largest_ = std::max(std::abs(range.lower), std::abs(range.upper));
  return step_;
}

QString TimeTicker::getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/,
                                 int /*precision*/) {
  const bool in_seconds = step_ >= 1e8;
  const bool in_micros = largest_ < 1e6;
  const double unit = in_seconds ? 1e9 : (in_micros ? 1e3 : 1e6);
  const int decimals = std::max(0, static_cast<int>(std::ceil(std::log10(unit / step_) - 1e-9)));
  const QString number = QString::number(tick / unit, 'f', decimals);
  if (in_seconds) return number + QStringLiteral(" s");
  return number + (in_micros ? QStringLiteral(" µs") : QStringLiteral(" ms"));
}

}  // namespace loopscope::gui
