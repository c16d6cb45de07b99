#include "views/overview/step_strip.h"

#include <QPainter>

#include "charts/parts.h"
#include "document/qt_text.h"
#include "report/results/steps.h"
#include "theme/theme.h"

namespace loopscope::gui {

StepStrip::StepStrip() : Chart("stepStrip", tr("Step times")) { setMinimumHeight(50); }

void StepStrip::Show(const Analysis& analysis, const StepStatistics& steady) {
  analysis_ = &analysis;
  steady_ = analysis.has_steps() ? steady : StepStatistics();
  top_ns_ = 1;
  for (const TraceStep& step : analysis.marked().steps)
    top_ns_ = std::max(top_ns_, step.span.length());
  // A first step may take a thousand times as long as the rest.
  if (analysis.has_steps())
    top_ns_ = std::clamp<int64_t>(2 * StatisticsOf(analysis.marked().steps).max_ns, 1, top_ns_);
  SetCurrent(-1);
}

QRectF StepStrip::Area() const {
  const int line = fontMetrics().height();
  const bool has_ranks = analysis_ != nullptr && analysis_->ranks().size() > 1;
  return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance(tr("median")) + 12, line + 4, -6,
                                 has_ranks ? -line - 2 : -6);
}

int StepStrip::Bars() const {
  return std::min(count(), std::max(1, static_cast<int>(Area().width() / 2)));
}

double StepStrip::BarWidth() const {
  constexpr double kWidest = 64;
  return std::min(kWidest, Area().width() / std::max(1, Bars()));
}

int StepStrip::StepOfBar(int bar) const {
  const std::vector<TraceStep>& steps = analysis_->marked().steps;
  const auto first_of = [&](int64_t one) { return steps.begin() + one * count() / Bars(); };
  const auto longest =
      std::ranges::max_element(first_of(bar), first_of(bar + 1), {},
                               [](const TraceStep& step) { return step.span.length(); });
  return static_cast<int>(longest - steps.begin());
}

double StepStrip::Y(int64_t ns) const {
  return Area().bottom() -
         Area().height() * std::min(1.0, static_cast<double>(ns) / static_cast<double>(top_ns_));
}

std::optional<int> StepStrip::ItemAt(QPoint point) const {
  const double bar = (point.x() - Area().left()) / BarWidth();
  return bar >= 0 && bar < Bars() ? std::optional(StepOfBar(static_cast<int>(bar))) : std::nullopt;
}

std::optional<int> StepStrip::ItemToward(int key) const {
  const int next = current() + (key == Qt::Key_Left || key == Qt::Key_Up ? -1 : 1);
  return next >= 0 && next < count() ? std::optional(next) : std::nullopt;
}

QString StepStrip::Describe(int index) const {
  const TraceStep& step = StepAt(index);
  QStringList lines{tr("%1: %2").arg(ToQt(Abbreviate(analysis_->trace().Name(step.slice), 60)),
                                     DurationText(step.span.length())),
                    ToQt(analysis_->LabelAmongRanks(step.rank)), ToQt(step.phase),
                    ToQt(report::StepState(step))};
  for (int part = 0; const int64_t ns : step.split.parts())
    lines << tr("%1: %2").arg(ToQt(report::PartNames()[part++]), DurationText(ns));
  lines.removeAll(QString());
  return lines.join(u'\n');
}

void StepStrip::DrawBar(QPainter& painter, int bar) const {
  const int index = StepOfBar(bar);
  const TraceStep& step = StepAt(index);
  QRectF whole(Area().left() + bar * BarWidth(), 0, BarWidth() * (BarWidth() >= 4 ? 0.8 : 1), 0);
  whole.setTop(std::min(Y(step.span.length()), Area().bottom() - 1));
  whole.setBottom(Area().bottom());
  double bottom = whole.bottom();
  for (size_t part = 0; const int64_t ns : step.split.parts()) {
    const double height = whole.height() * static_cast<double>(ns) /
                          static_cast<double>(std::max<int64_t>(1, step.span.length()));
    painter.fillRect(QRectF(whole.left(), bottom -= height, whole.width(), height),
                     PartColour(part++));
  }
  if (!step.is_steady() || step.phase != analysis_->phase())
    painter.fillRect(whole, QBrush(palette().color(QPalette::Base), Qt::Dense4Pattern));
  if (!step.is_steady()) painter.fillRect(whole, QBrush(theme::MutedText(), Qt::BDiagPattern));
  painter.setPen(QPen(palette().color(QPalette::Text), 2));
  if (index == current()) painter.drawRect(whole);
  painter.setPen(theme::MutedText());
  const QString label =
      step.is_steady() ? DurationText(step.span.length()) : ToQt(report::StepState(step));
  const bool has_room = fontMetrics().horizontalAdvance(label) < BarWidth();
  if (has_room || (bar == 0 && !step.is_steady()))
    painter.drawText(QPointF(whole.left(), Area().top() - fontMetrics().descent() - 1), label);
  // The steps of all ranks are in order of time, so each bar says whose it is.
  const QString rank = ToQt(analysis_->LabelAmongRanks(step.rank));
  for (const QString& form : {rank, rank.section(u' ', -1)}) {
    if (fontMetrics().horizontalAdvance(form) + 2 >= BarWidth()) continue;
    return painter.drawText(QRectF(whole.left(), whole.bottom(), whole.width(), height()),
                            Qt::AlignHCenter | Qt::TextDontClip, form);
  }
}

void StepStrip::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  for (int bar = 0; bar < Bars(); ++bar) DrawBar(painter, bar);
  if (steady_.count < 2) return;
  const auto draw_level = [&](int64_t ns, const QString& name, Qt::PenStyle style) {
    painter.setPen(QPen(palette().color(QPalette::Text), 1, style));
    painter.drawLine(QLineF(Area().left() - 3, Y(ns), Area().left() + Bars() * BarWidth(), Y(ns)));
    painter.drawText(QRectF(0, Y(ns) - 20, Area().left() - 6, 40),
                     Qt::AlignRight | Qt::AlignVCenter, name);
  };
  draw_level(steady_.median_ns, tr("median"), Qt::DashLine);
  if (Y(steady_.median_ns) - Y(steady_.p95_ns) >= fontMetrics().ascent())
    draw_level(steady_.p95_ns, tr("p95"), Qt::DotLine);
}

}  // namespace loopscope::gui

#include "moc_step_strip.cpp"
