#include "views/timeline/mouse_input.h"

#include <QToolTip>

#include "document/qt_text.h"
#include "report/names.h"
#include "theme/theme.h"
#include "views/timeline/guide_painter.h"
#include "views/timeline/overlay_painter.h"

namespace loopscope::gui {

MouseInput::MouseInput(TimelineCanvas& canvas, Document& document)
    : QObject(&canvas), canvas_(canvas), scene_(canvas.scene()), document_(document) {
  canvas.installEventFilter(this);
  connect(&document, &Document::RecordChanged, this, [this] { drag_ = Drag::kNone; });
  connect(&canvas, &TimelineCanvas::Moved, this, [this] { Hover(std::nullopt); });
}

const TrackRow* MouseInput::HeadingAt(QPoint point) const {
  const TrackRow* row = scene_.layout.RowAt(point.y());
  return row != nullptr && (point.x() < scene_.area.left() || !row->node->track) ? row : nullptr;
}

QString MouseInput::TooltipAt(QPoint point) const {
  constexpr size_t kLongestName = 1500;
  const Trace& trace = scene_.trace();
  if (const SliceId slice = scene_.hovered; slice != kNoSlice) {
    QString time = DurationText(trace.slices.duration[slice]);
    if (trace.slices.self[slice] != trace.slices.duration[slice])
      time = tr("%1, self %2").arg(time, DurationText(trace.slices.self[slice]));
    if (trace.Has(slice, slice_flag::kInstant)) time = tr("instant");
    if (trace.Has(slice, slice_flag::kUnfinished)) time = tr("never ends");
    if (const FrameRecord* frame = document_.record().program.Find(trace.Frame(slice)))
      time = tr("%1, line %2").arg(time).arg(frame->line);
    return ToQt(Abbreviate(report::Demangled(trace.Name(slice)), kLongestName)) + u'\n' + time;
  }
  if (const Guides::Stretch* stretch = StretchAt(scene_, point))
    return stretch->purpose == Purpose::kStep
               ? stretch->label
               : stretch->label + u'\n' + DurationText(stretch->span.length());
  const TrackRow* row = scene_.layout.RowAt(point.y());
  if (row == nullptr) return {};
  if (point.x() < scene_.area.left()) return row->node->path;
  if (row->shows_load) return LoadText(scene_, *row, point.x());
  const Track& track = trace.tracks[row->node->track.value_or(0)];
  if (!row->node->track || !track.counter) return {};
  const size_t count = track.counter->CountUntil(scene_.scale.TimeAt(point.x()));
  return count == 0 ? QString()
                    : row->node->title + u'\n' +
                          CounterText(track.name, track.counter->samples()[count - 1].value);
}

void MouseInput::Hover(std::optional<QPoint> point) {
  const TrackRow* heading = point ? HeadingAt(*point) : nullptr;
  const auto hovered = std::pair(point ? scene_.SliceAt(*point) : kNoSlice,
                                 heading != nullptr ? heading->node : nullptr);
  if (hovered != std::pair(scene_.hovered, scene_.hovered_heading)) canvas_.Refresh();
  std::tie(scene_.hovered, scene_.hovered_heading) = hovered;
  const QString tooltip = point ? TooltipAt(*point) : QString();
  if (std::exchange(tooltip_, tooltip) == tooltip) return;
  if (!point || tooltip.isEmpty()) return QToolTip::hideText();
  QToolTip::showText(canvas_.mapToGlobal(*point), theme::PlainTooltip(tooltip), &canvas_);
}

void MouseInput::Press(const QMouseEvent& event) {
  pressed_at_ = last_at_ = event.pos();
  pressed_time_ = scene_.scale.TimeAt(event.position().x());
  drag_ = event.button() == Qt::RightButton ? Drag::kNone : Drag::kNotYet;
}

void MouseInput::Move(const QMouseEvent& event) {
  const QPoint at = event.pos();
  pointer_x_ = scene_.area.contains(at) ? std::optional(event.position().x()) : std::nullopt;
  if (drag_ == Drag::kNone || event.buttons() == Qt::NoButton) return Hover(at);
  if (drag_ == Drag::kNotYet) {
    if ((at - pressed_at_).manhattanLength() < QApplication::startDragDistance()) return;
    drag_ = pressed_at_.x() < scene_.area.left() ? Drag::kReorder : Drag::kRange;
    if (event.buttons().testFlag(Qt::MiddleButton) || event.modifiers().testFlag(Qt::ShiftModifier))
      drag_ = Drag::kPan;
    canvas_.setCursor(drag_ == Drag::kRange ? Qt::SizeHorCursor : Qt::ClosedHandCursor);
    Hover(std::nullopt);
  }
  if (drag_ == Drag::kPan) {
    const QPoint moved = at - std::exchange(last_at_, at);
    canvas_.ScrollTo(scene_.layout.scroll() - moved.y());
    canvas_.Pan(-moved.x() / scene_.scale.width);
  } else if (drag_ == Drag::kRange) {
    const int64_t time =
        scene_.scale.TimeAt(std::clamp(at.x(), scene_.area.left(), scene_.area.right() + 1));
    const bool in_ruler = pressed_at_.y() < scene_.area.top();
    scene_.dragged_region = {std::min(pressed_time_, time), std::max(pressed_time_, time),
                             in_ruler ? scene_.layout.ShownTracks()
                                      : scene_.layout.TracksBetween(pressed_at_.y(), at.y())};
  } else {
    const TrackRow* target = scene_.layout.RowAt(at.y());
    scene_.drop_target = target != nullptr ? target->node : nullptr;
  }
  canvas_.Refresh();
}

void MouseInput::Release(const QMouseEvent& event) {
  canvas_.unsetCursor();
  canvas_.Refresh();
  const std::optional<Region> region = std::exchange(scene_.dragged_region, std::nullopt);
  const TrackNode* target = std::exchange(scene_.drop_target, nullptr);
  const TrackRow* dragged = scene_.layout.RowAt(pressed_at_.y());
  if (std::exchange(drag_, Drag::kNone) == Drag::kNotYet) return Click(event);
  if (region && region->begin < region->end) document_.selection().SelectRegion(*region);
  if (target != nullptr && dragged != nullptr)
    document_.SetView(scene_.tree.Moved(document_.view(), dragged->node->key, target->key));
}

void MouseInput::Click(const QMouseEvent& event) {
  if (const TrackRow* row = HeadingAt(event.pos())) {
    if (row->node->track && scene_.PinRect(*row).contains(event.pos())) {
      Q_EMIT PinRequested(*row->node, !row->is_pinned);
    } else if (row->can_fold) {
      Q_EMIT FoldRequested(*row->node, !row->is_folded);
    }
    return;
  }
  for (const Mark& mark : document_.view().marks) {
    if (MarkFlag(scene_, mark).contains(event.pos()))
      return document_.selection().SelectRegion({mark.begin, mark.end});
  }
  if (const Guides::Stretch* stretch = StretchAt(scene_, event.pos()))
    return document_.selection().Follow({stretch->slice, stretch->span});
  const SliceId slice = scene_.SliceAt(event.pos());
  if (slice != kNoSlice && event.modifiers().testFlag(Qt::ControlModifier))
    return document_.selection().SelectName(scene_.trace().Name(slice));
  document_.selection().SelectSlice(slice);
  if (event.button() == Qt::MiddleButton) Q_EMIT FitRequested();
}

void MouseInput::Wheel(const QWheelEvent& event) {
  constexpr double kZoomPerNotch = 0.8;
  const QPointF notches = QPointF(event.angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
  const bool asks_to_zoom = event.modifiers().testFlag(Qt::ControlModifier) != wheel_zooms_;
  if (event.modifiers().testFlag(Qt::ShiftModifier) ||
      std::abs(notches.x()) > std::abs(notches.y())) {
    canvas_.Pan(-0.1 * (notches.x() + notches.y()));
  } else if (asks_to_zoom && event.position().x() >= scene_.area.left()) {
    canvas_.ZoomAt(std::pow(kZoomPerNotch, notches.y()), event.position().x());
  } else {
    canvas_.ScrollTo(scene_.layout.scroll() -
                     qRound(notches.y() * 4 * canvas_.fontMetrics().height()));
  }
}

bool MouseInput::eventFilter(QObject* /*watched*/, QEvent* event) {
  const auto mouse = [event] { return static_cast<QMouseEvent*>(event); };
  if (!event->isInputEvent() && event->type() != QEvent::Leave) return false;
  if (scene_.layout.empty()) return false;
  switch (event->type()) {
    case QEvent::MouseButtonPress:
      Press(*mouse());
      return true;
    case QEvent::MouseMove:
      Move(*mouse());
      return true;
    case QEvent::MouseButtonRelease:
      Release(*mouse());
      return true;
    case QEvent::MouseButtonDblClick:
      if (scene_.SliceAt(mouse()->pos()) == kNoSlice) {
        Press(*mouse());
      } else {
        Q_EMIT FitRequested();
      }
      return true;
    case QEvent::Wheel:
      Wheel(*static_cast<QWheelEvent*>(event));
      return true;
    case QEvent::ContextMenu: {
      const auto* menu = static_cast<QContextMenuEvent*>(event);
      if (const TrackRow* row = scene_.layout.RowAt(menu->y()))
        Q_EMIT MenuRequested(*row->node, menu->globalPos());
      return true;
    }
    case QEvent::Leave:
      pointer_x_.reset();
      Hover(std::nullopt);
      return false;
    default:
      return false;
  }
}

}  // namespace loopscope::gui

#include "moc_mouse_input.cpp"
