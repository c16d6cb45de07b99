#pragma once

#include <QWidget>
#include <utility>

#include "document/document.h"

class QCustomPlot;

namespace loopscope {

class SliceLayer;

/// The trace over time. The wheel zooms at the pointer, a drag pans, and a click selects.
class TimelineView : public QWidget {
  Q_OBJECT

 public:
  explicit TimelineView(Document& document);

  void ShowWholeRun();
  void ShowTypicalStep();
  /// Fills the view with the selected slice, or with the nearest lit one.
  void ShowSelectedSlice();
  /// A factor below 1 zooms in. It keeps the time under the pointer in place.
  void Zoom(double factor);
  /// Moves by a fraction of the visible time.
  void Pan(double fraction);
  /// Selects the slice before (-1) or after (+1) the selected one, on its lane.
  void SelectNeighbour(int direction);

  /// The widget that is drawn on and takes the mouse.
  QWidget* canvas() const;
  /// Where a slice is on the canvas.
  QRectF SliceRect(SliceId slice) const;
  /// In nanoseconds.
  std::pair<double, double> VisibleRange() const;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void changeEvent(QEvent* event) override;

 private:
  void SetRange(double begin, double end);
  void Frame(SliceId slice, double margin);
  void ZoomAt(double factor, double x);
  void RevealSelection();
  SliceId FocusSlice() const;
  void OnMouseMove(const QMouseEvent& event);
  void OnWheel(const QWheelEvent& event);
  void Hover(SliceId slice, QPoint global_position);
  void ApplyPalette();

  Document& document_;
  QCustomPlot* plot_;
  SliceLayer* layer_;
  QPointF last_mouse_;
  QPointF pressed_at_;
  bool dragging_ = false;
};

}  // namespace loopscope
