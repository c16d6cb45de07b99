#pragma once

#include <QLineEdit>

#include "document/document.h"
#include "views/explorer/icicle_layout.h"

namespace loopscope::gui {

/// The frames as boxes, each under the one that it runs in. A double click zooms to a box, and
/// selecting anything outside that zooms back out.
class IcicleChart : public QWidget {
  Q_OBJECT

 public:
  explicit IcicleChart(Document& document);

  /// Outlines the boxes with this in their names, and dims the rest.
  void Search(const QString& text);
  /// Selects the next frame that matches, whether or not it has a box.
  void SelectNextMatch();
  /// Of the first box of a tree node; empty if it has none.
  QRect RectOf(size_t tree_node) const;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void ZoomTo(size_t root);
  void FollowSelection();
  void PaintBox(QPainter& painter, const IcicleBox& box) const;
  QRect RectOf(const IcicleBox& box) const;
  const IcicleBox* BoxAt(QPoint point) const;
  QString Label(size_t tree_node) const;
  bool Matches(size_t tree_node) const {
    return Label(tree_node).contains(search_, Qt::CaseInsensitive);
  }
  int RowHeight() const { return fontMetrics().height() + 5; }

  Document& document_;
  size_t root_ = kNoTreeNode;
  QString root_label_;
  std::vector<IcicleBox> boxes_;
  QString search_;
};

/// The chart with its search box and breadcrumbs.
class IcicleView : public QWidget {
  Q_OBJECT

 public:
  explicit IcicleView(Document& document);
};

}  // namespace loopscope::gui
