#pragma once

#include <QScrollArea>
#include <memory>

#include "analysis/flame_tree.h"
#include "charts/chart.h"

namespace loopscope::gui {

/// A flame tree with its root at the top. Its items are the nodes. It is as tall as it needs to be.
class FlameChart : public Chart {
  Q_OBJECT

 public:
  FlameChart();

  /// Puts it in a new scroll area, which then owns it.
  QScrollArea* InScrollArea();
  void Show(std::shared_ptr<const FlameTree> tree);
  /// Fades the nodes without `text`, and returns the time under the others.
  double Search(const QString& text);
  /// Gives a node the whole width. Its callers stay above it.
  void ZoomTo(int node);
  /// Null if it is too narrow to draw.
  QRect RectOf(int node) const;
  QString Describe(int node) const override;
  /// A time, a size or a count, as the tree has them.
  QString AmountText(double amount) const;

 protected:
  std::optional<int> ItemAt(QPoint point) const override;
  std::optional<int> ItemToward(int key) const override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  struct Box {
    int node = 0;
    QRectF rect;
  };

  void Arrange();
  QColor ColourOf(int node) const;
  QString NameOf(int node) const;
  QString ChangeText(const FlameTree::Node& node) const;

  std::shared_ptr<const FlameTree> tree_;
  std::vector<bool> matches_;  // Empty without a search.
  std::vector<Box> boxes_;
  int zoomed_ = 0;
};

}  // namespace loopscope::gui
