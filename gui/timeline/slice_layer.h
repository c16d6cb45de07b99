#pragma once

#include <qcustomplot.h>

#include <vector>

#include "document/document.h"

namespace loopscope {

/// Draws the tracks and their slices against the plot's top axis. One layerable does them all: a
/// plot item for each slice would not scale.
class SliceLayer : public QCPLayerable {
  Q_OBJECT

 public:
  SliceLayer(QCustomPlot* plot, const Document& document)
      : QCPLayerable(plot), document_(document) {}

  /// The room that track names need at the left.
  static int HeaderWidth(const QFontMetrics& metrics) {
    return 9 * metrics.horizontalAdvance(u'0');
  }

  /// Call when the document has another trace.
  void Reset();
  void ScrollBy(double pixels);
  /// Returns whether that is a change.
  bool SetHovered(SliceId slice) { return std::exchange(hovered_, slice) != slice; }

  QRectF SliceRect(SliceId slice) const;
  /// The slice under a point. A hairline can be hit from a few pixels away.
  SliceId SliceAt(QPointF point) const;

 protected:
  void applyDefaultAntialiasingHint(QCPPainter* painter) const override {
    painter->setAntialiasing(false);
  }
  void draw(QCPPainter* painter) override;

 private:
  double LaneHeight() const;
  double LaneTop(size_t track, size_t lane) const;
  double HiddenHeight() const;
  int64_t TimeAt(double x) const;
  QColor Fill(SliceId slice, bool dimmed) const;
  void DrawSlice(QPainter& painter, SliceId slice, bool dimmed) const;
  void DrawLane(QPainter& painter, const Lane& lane) const;
  void Outline(QPainter& painter, SliceId slice, double width) const;

  const Document& document_;
  std::vector<size_t> first_row_{0};  // Of each track, and then the number of rows.
  double scroll_ = 0;
  SliceId hovered_ = kNoSlice;
};

}  // namespace loopscope
