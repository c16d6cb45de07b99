#include "views/timeline/overview_strip.h"

#include "theme/theme.h"

namespace loopscope::gui {

OverviewStrip::OverviewStrip(TimelineCanvas& canvas, const Document& document)
    : canvas_(canvas), document_(document) {
  setObjectName("overview");
  setAccessibleName(tr("Overview of the whole trace"));
  setFixedHeight(fontMetrics().height() + 8);
  setCursor(Qt::PointingHandCursor);
  const auto redraw = [this] {
    backdrop_ = {};
    update();
  };
  connect(&document, &Document::RecordChanged, this, redraw);
  connect(&document.search(), &SearchModel::Changed, this, redraw);
  connect(&document, &Document::ViewChanged, this, redraw);
  connect(&canvas, &TimelineCanvas::Moved, this, qOverload<>(&QWidget::update));
}

TimeScale OverviewStrip::Scale() const {
  const Trace& trace = document_.trace();
  return {trace.start_time, 0,
          std::max(1.0, static_cast<double>(trace.end_time - trace.start_time)), 0,
          static_cast<double>(std::max(1, width()))};
}

QRect OverviewStrip::WindowRect() const {
  constexpr int kNarrowest = 3;
  const double per_pixel = Scale().NanosPerPixel();
  const TimeScale& view = canvas_.scene().scale;
  const int left = static_cast<int>(
      std::clamp<double>(view.begin / per_pixel, 0, std::max(0, width() - kNarrowest)));
  const int right = static_cast<int>(std::min<double>(view.end / per_pixel, width()));
  return {left, 0, std::max(kNarrowest, right - left), height()};
}

void OverviewStrip::DrawBackdrop(const TimeScale& scale) {
  const std::vector<int64_t>& starts = document_.trace().slices.start;
  const QColor base = palette().color(QPalette::Base);
  backdrop_base_ = base.rgb();
  backdrop_ = QPixmap(size() * devicePixelRatio());
  backdrop_.setDevicePixelRatio(devicePixelRatio());
  backdrop_.fill(base);
  QPainter painter(&backdrop_);
  constexpr int kBarWidth = 2;
  std::vector<double> bars;
  for (int x = 0; x < width(); x += kBarWidth) {
    // The root keeps a quiet stretch visible beside a busy one.
    bars.push_back(std::sqrt(std::ranges::lower_bound(starts, scale.TimeAt(x + kBarWidth)) -
                             std::ranges::lower_bound(starts, scale.TimeAt(x))));
  }
  const double tallest = std::max(1.0, std::ranges::max(bars));
  const QColor ink = theme::Blend(base, palette().color(QPalette::Link), 0.5);
  for (int x = 0; const double bar : bars) {
    const int tall = static_cast<int>(std::ceil(bar / tallest * (height() - 7)));
    painter.fillRect(std::exchange(x, x + kBarWidth), height() - tall, kBarWidth, tall, ink);
  }
  for (const int x : StartPixels(document_.trace(), *document_.search().matches(), scale))
    painter.fillRect(x, 0, 2, 6, theme::MatchColour());
  for (const Mark& mark : document_.view().marks)
    painter.fillRect(static_cast<int>(scale.NearX(mark.begin)), 0, 2, height(),
                     theme::MarkColour());
}

void OverviewStrip::paintEvent(QPaintEvent* /*event*/) {
  if (backdrop_.size() != size() * devicePixelRatio() ||
      backdrop_base_ != palette().color(QPalette::Base).rgb())
    DrawBackdrop(Scale());
  QPainter painter(this);
  painter.drawPixmap(0, 0, backdrop_);
  const QRect window = WindowRect();
  QColor shade = theme::MutedText();
  shade.setAlpha(56);
  painter.fillRect(0, 0, window.left(), height(), shade);
  painter.fillRect(window.right() + 1, 0, width(), height(), shade);
  painter.setPen(palette().color(QPalette::Link));
  painter.drawRect(window.adjusted(0, 0, -1, -1));
}

void OverviewStrip::mousePressEvent(QMouseEvent* event) {
  const TimeScale& view = canvas_.scene().scale;
  const double length = view.end - view.begin;
  pressed_at_ = event->position().x() * Scale().NanosPerPixel();
  moves_window_ = length < Scale().end && WindowRect().adjusted(-3, 0, 3, 0).contains(event->pos());
  grip_ = pressed_at_ - view.begin;
  if (!moves_window_) canvas_.SetRange(pressed_at_ - length / 2, pressed_at_ + length / 2);
}

void OverviewStrip::mouseMoveEvent(QMouseEvent* event) {
  const TimeScale& view = canvas_.scene().scale;
  const double at = event->position().x() * Scale().NanosPerPixel();
  if (moves_window_) {
    canvas_.SetRange(at - grip_, at - grip_ + view.end - view.begin);
  } else if (std::abs(at - pressed_at_) > 3 * Scale().NanosPerPixel()) {
    canvas_.SetRange(std::min(at, pressed_at_), std::max(at, pressed_at_));
  }
}

}  // namespace loopscope::gui

#include "moc_overview_strip.cpp"
