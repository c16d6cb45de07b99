#pragma once

#include <QMouseEvent>
#include <QObject>
#include <optional>

#include "views/timeline/timeline_canvas.h"

namespace loopscope::gui {

/// What the mouse does on the timeline. docs/window.md lists it.
class MouseInput : public QObject {
  Q_OBJECT

 public:
  /// The canvas owns this.
  MouseInput(TimelineCanvas& canvas, Document& document);

  void SetWheelZooms(bool zooms) { wheel_zooms_ = zooms; }
  /// Where the pointer is, if it is over the lanes.
  std::optional<double> pointer_x() const { return pointer_x_; }

 Q_SIGNALS:
  void FitRequested();
  void PinRequested(const loopscope::gui::TrackNode& node, bool pinned);
  void FoldRequested(const loopscope::gui::TrackNode& node, bool folded);
  void MenuRequested(const loopscope::gui::TrackNode& node, QPoint global_position);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  enum class Drag : uint8_t { kNone, kNotYet, kPan, kRange, kReorder };

  void Press(const QMouseEvent& event);
  void Move(const QMouseEvent& event);
  void Release(const QMouseEvent& event);
  void Click(const QMouseEvent& event);
  void Wheel(const QWheelEvent& event);
  void Hover(std::optional<QPoint> point);
  QString TooltipAt(QPoint point) const;
  /// The row whose heading is at this point. That of a group spans the canvas.
  const TrackRow* HeadingAt(QPoint point) const;

  TimelineCanvas& canvas_;
  Scene& scene_;
  Document& document_;
  bool wheel_zooms_ = false;
  Drag drag_ = Drag::kNone;
  QPoint pressed_at_;
  int64_t pressed_time_ = 0;
  QPoint last_at_;
  std::optional<double> pointer_x_;
  QString tooltip_;
};

}  // namespace loopscope::gui
