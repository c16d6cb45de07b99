#pragma once

#include <QGraphicsView>

#include "document/document.h"
#include "views/graph/dot_layout.h"

namespace loopscope::gui {

/// The dataflow, by name scope and coloured by time. It is laid out only while it can be seen.
class GraphView : public QGraphicsView {
  Q_OBJECT

 public:
  explicit GraphView(Document& document);

  /// Opens or folds the box of the selection. An input error if it has none that can be.
  void SetOpen(bool is_open);
  /// In the viewport, of the shown box with this label; empty if there is none.
  QRect RectOf(const std::string& label) const;

 protected:
  bool viewportEvent(QEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void drawBackground(QPainter* painter, const QRectF& exposed) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  void FollowRecord(bool same_program);
  void FollowSelection();
  void LayOut();
  void ShowLayout(GraphLayout layout);
  void Pick(size_t box);
  void Toggle(size_t box);
  void Step(QPointF direction);
  void Zoom(double factor);
  size_t BoxAt(QPoint point) const;

  Document& document_;
  bool is_stale_ = true;
  bool keeps_view_ = false;
  ScopeGraph graph_;
  std::set<size_t> open_;
  GraphLayout layout_;
  size_t selected_ = ScopeGraph::kRoot;
  bool is_picking_ = false;
  QString hint_;
  Task task_{document_.queries()};
};

}  // namespace loopscope::gui
