#pragma once

#include <QWidget>

#include "attribution/roofline.h"
#include "document/document.h"

class QCustomPlot;

namespace loopscope::gui {

/// Each kernel's speed against its arithmetic intensity, under what the machine was measured to
/// reach.
class RooflineView : public QWidget {
  Q_OBJECT

 public:
  explicit RooflineView(Document& document);

  /// Where a kernel's point is, in this widget.
  QPoint PointOf(size_t tree_node) const;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void changeEvent(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  class Labels;

  void Plot();
  void StyleAxes();
  void AddRoofs(const Roofs& roofs);
  void AddPoints();
  double RadiusOf(const RooflinePoint& point) const;
  void DrawLabels(QPainter& painter) const;
  const RooflinePoint* PointAt(QPoint position) const;
  const RooflinePoint* SelectedPoint() const;
  /// In the order of their times, the longest first.
  void SelectNeighbour(int step);
  QString NameOf(const RooflinePoint& point) const;
  QString Describe(const RooflinePoint& point) const;

  Document& document_;
  QCustomPlot* plot_;
  std::vector<RooflinePoint> points_;
  bool is_stale_ = false;  // It is drawn only when it is in view.
};

}  // namespace loopscope::gui
