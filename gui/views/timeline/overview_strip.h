#pragma once

#include <QWidget>
#include <vector>

#include "views/timeline/timeline_canvas.h"

namespace loopscope::gui {

/// The whole trace at a glance: how many slices start when, marks, matches, and the part in view.
/// A drag moves that part, or outside it picks another.
class OverviewStrip : public QWidget {
  Q_OBJECT

 public:
  OverviewStrip(TimelineCanvas& canvas, const Document& document);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  TimeScale Scale() const;
  QRect WindowRect() const;
  void DrawBackdrop(const TimeScale& scale);

  TimelineCanvas& canvas_;
  const Document& document_;
  QPixmap backdrop_;  // All that does not change as the view moves.
  QRgb backdrop_base_ = 0;
  bool moves_window_ = false;
  double pressed_at_ = 0;
  double grip_ = 0;
};

}  // namespace loopscope::gui
