#include "timeline/timeline_view.h"

#include <QToolTip>
#include <algorithm>
#include <cmath>

#include "document/qt_text.h"
#include "theme/theme.h"
#include "timeline/slice_layer.h"
#include "timeline/time_ticker.h"

namespace loopscope {
namespace {

constexpr double kNarrowestNanos = 20;
constexpr double kZoomPerWheelNotch = 0.8;

}  // namespace

TimelineView::TimelineView(Document& document)
    : document_(document), plot_(new QCustomPlot), layer_(new SliceLayer(plot_, document)) {
  setObjectName("timeline");
  plot_->setAccessibleName(tr("Timeline"));
  plot_->setMinimumHeight(90);
  plot_->setFocusPolicy(Qt::StrongFocus);
  plot_->installEventFilter(this);
  plot_->xAxis->setVisible(false);
  plot_->yAxis->setVisible(false);
  plot_->axisRect()->setAutoMargins(QCP::msNone);
  QCPAxis* time = plot_->xAxis2;
  time->setTicker(QSharedPointer<TimeTicker>::create());
  time->setTickLabelFont(font());
  time->setTickLabelPadding(2);
  time->setTickLength(0, 3);
  time->setSubTicks(false);
  time->grid()->setVisible(true);
  time->grid()->setZeroLinePen(Qt::NoPen);
  plot_->axisRect()->setMargins(
      {SliceLayer::HeaderWidth(fontMetrics()), fontMetrics().height() + 10, 0, 0});
  ApplyPalette();

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(plot_);

  connect(&document, &Document::RecordChanged, this, [this] {
    layer_->Reset();
    plot_->xAxis2->setVisible(document_.record().trace.size() > 0);
    ShowTypicalStep();
  });
  connect(&document, &Document::SelectionChanged, this, &TimelineView::RevealSelection);
}

QWidget* TimelineView::canvas() const { return plot_; }

QRectF TimelineView::SliceRect(SliceId slice) const { return layer_->SliceRect(slice); }

std::pair<double, double> TimelineView::VisibleRange() const {
  return {plot_->xAxis2->range().lower, plot_->xAxis2->range().upper};
}

void TimelineView::ApplyPalette() {
  const QColor base = palette().color(QPalette::Base);
  const QPen rule(theme::Blend(base, theme::MutedText(), 0.45));
  plot_->setBackground(base);
  plot_->xAxis2->setBasePen(rule);
  plot_->xAxis2->setTickPen(rule);
  plot_->xAxis2->setTickLabelColor(theme::MutedText());
  plot_->xAxis2->grid()->setPen(theme::Blend(base, theme::MutedText(), 0.15));
  plot_->replot(QCustomPlot::rpQueuedReplot);
}

void TimelineView::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) ApplyPalette();
}

// Keeps the view on the trace, with a little room at either end.
void TimelineView::SetRange(double begin, double end) {
  const Trace& trace = document_.record().trace;
  const double room =
      std::max(kNarrowestNanos, 0.02 * static_cast<double>(trace.end_time - trace.start_time()));
  const double first = static_cast<double>(trace.start_time()) - room;
  const double last = static_cast<double>(trace.end_time) + room;
  const double width = std::min(std::max(end - begin, kNarrowestNanos), last - first);
  begin = std::max(first, std::min(begin, last - width));
  plot_->xAxis2->setRange(begin, begin + width);
  plot_->replot(QCustomPlot::rpQueuedReplot);
}

void TimelineView::Frame(SliceId slice, double margin) {
  const Trace& trace = document_.record().trace;
  const double room = margin * static_cast<double>(trace.slices.duration[slice]);
  SetRange(static_cast<double>(trace.slices.start[slice]) - room,
           static_cast<double>(trace.End(slice)) + room);
}

void TimelineView::ShowWholeRun() { SetRange(-1e19, 1e19); }

void TimelineView::ShowTypicalStep() {
  const SliceId step = TypicalStep(document_.record().trace);
  if (step == kNoSlice) return ShowWholeRun();
  Frame(step, 0.03);
}

SliceId TimelineView::FocusSlice() const {
  const Selection& selection = document_.selection();
  if (selection.slice != kNoSlice || selection.lit.empty()) return selection.slice;
  const Trace& trace = document_.record().trace;
  const double centre = plot_->xAxis2->range().center();
  return std::ranges::min(selection.lit, {}, [&](SliceId slice) {
    return std::max(static_cast<double>(trace.slices.start[slice]) - centre,
                    centre - static_cast<double>(trace.End(slice)));
  });
}

void TimelineView::ShowSelectedSlice() {
  if (const SliceId slice = FocusSlice(); slice != kNoSlice) Frame(slice, 0.25);
}

// Pans, without zooming, if nothing that is selected can be seen.
void TimelineView::RevealSelection() {
  plot_->replot(QCustomPlot::rpQueuedReplot);
  const SliceId slice = FocusSlice();
  if (slice == kNoSlice) return;
  const Trace& trace = document_.record().trace;
  const auto start = static_cast<double>(trace.slices.start[slice]);
  const auto [begin, end] = VisibleRange();
  if (start > end || static_cast<double>(trace.End(slice)) < begin)
    SetRange(start - (end - begin) / 3, start + 2 * (end - begin) / 3);
}

void TimelineView::ZoomAt(double factor, double x) {
  const auto [begin, end] = VisibleRange();
  const double anchor = std::clamp(plot_->xAxis2->pixelToCoord(x), begin, end);
  factor = std::max(factor, kNarrowestNanos / (end - begin));
  SetRange(anchor - (anchor - begin) * factor, anchor + (end - anchor) * factor);
}

void TimelineView::Zoom(double factor) {
  ZoomAt(factor, plot_->underMouse() ? last_mouse_.x() : plot_->axisRect()->center().x());
}

void TimelineView::Pan(double fraction) {
  const auto [begin, end] = VisibleRange();
  SetRange(begin + fraction * (end - begin), end + fraction * (end - begin));
}

void TimelineView::SelectNeighbour(int direction) {
  const SliceId slice = FocusSlice();
  const Trace& trace = document_.record().trace;
  if (slice == kNoSlice) return;
  const Lane& lane = trace.tracks[trace.slices.track[slice]].lanes[trace.slices.lane[slice]];
  const std::ptrdiff_t next = std::ranges::lower_bound(lane, slice) - lane.begin() + direction;
  if (next >= 0 && next < std::ssize(lane)) document_.SelectSlice(lane[next]);
}

void TimelineView::Hover(SliceId slice, QPoint global_position) {
  if (!layer_->SetHovered(slice)) return;
  plot_->replot(QCustomPlot::rpQueuedReplot);
  if (slice == kNoSlice) return QToolTip::hideText();
  const Record& record = document_.record();
  QStringList lines{ToQt(record.trace.Name(slice)),
                    DurationText(record.trace.slices.duration[slice])};
  if (const FrameRecord* frame = record.program.Find(record.trace.slices.frame[slice]))
    lines.back() = tr("%1, line %2").arg(lines.back()).arg(frame->line);
  QToolTip::showText(global_position, theme::PlainTooltip(lines.join(u'\n')), plot_);
}

void TimelineView::OnMouseMove(const QMouseEvent& event) {
  const QPointF previous = std::exchange(last_mouse_, event.position());
  const bool held = event.buttons().testAnyFlags(Qt::LeftButton | Qt::MiddleButton);
  if (!held) return Hover(layer_->SliceAt(last_mouse_), event.globalPosition().toPoint());
  if (!dragging_ &&
      (last_mouse_ - pressed_at_).manhattanLength() < QApplication::startDragDistance())
    return;
  const QPointF moved = last_mouse_ - (std::exchange(dragging_, true) ? previous : pressed_at_);
  plot_->setCursor(Qt::ClosedHandCursor);
  Hover(kNoSlice, {});
  layer_->ScrollBy(-moved.y());
  Pan(-moved.x() / plot_->axisRect()->width());
}

void TimelineView::OnWheel(const QWheelEvent& event) {
  const QPointF notches = QPointF(event.angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
  Hover(kNoSlice, {});
  if (event.modifiers().testFlag(Qt::ShiftModifier) ||
      std::abs(notches.x()) > std::abs(notches.y())) {
    Pan(-0.1 * (notches.x() + notches.y()));
  } else {
    ZoomAt(std::pow(kZoomPerWheelNotch, notches.y()), event.position().x());
  }
}

bool TimelineView::eventFilter(QObject* /*watched*/, QEvent* event) {
  const auto mouse = [event] { return static_cast<QMouseEvent*>(event); };
  switch (event->type()) {
    case QEvent::MouseButtonPress:
      pressed_at_ = last_mouse_ = mouse()->position();
      return true;
    case QEvent::MouseMove:
      OnMouseMove(*mouse());
      return true;
    case QEvent::MouseButtonRelease:
      plot_->unsetCursor();
      if (!std::exchange(dragging_, false) && mouse()->button() == Qt::LeftButton) {
        document_.SelectSlice(layer_->SliceAt(mouse()->position()));
      }
      return true;
    case QEvent::Wheel:
      OnWheel(*static_cast<QWheelEvent*>(event));
      return true;
    case QEvent::Leave:
      Hover(kNoSlice, {});
      return false;
    default:
      return false;
  }
}

}  // namespace loopscope

#include "moc_timeline_view.cpp"
