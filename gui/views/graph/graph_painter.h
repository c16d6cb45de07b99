#pragma once

#include <QCoreApplication>
#include <QPainter>
#include <QWidget>

#include "views/graph/dot_layout.h"

namespace loopscope::gui {

/// Draws a graph that has been laid out, and says how large its boxes must be.
class GraphPainter {
  Q_DECLARE_TR_FUNCTIONS(GraphPainter)

 public:
  GraphPainter(const ScopeGraph& graph, const Attribution& times, const QWidget& widget)
      : graph_(graph),
        times_(times),
        palette_(widget.palette()),
        metrics_(widget.font()),
        label_font_(widget.font()) {
    label_font_.setPointSizeF(label_font_.pointSizeF() * 0.8);
  }

  QSizeF SizeOf(size_t box) const;
  QSizeF SizeOfLabel(const std::string& label) const;
  QString Tooltip(size_t box) const;
  void Paint(QPainter& painter, const QRectF& exposed, const GraphLayout& layout,
             size_t selected) const;

 private:
  QString Title(size_t box) const;
  QString Figures(size_t box) const;
  void PaintBox(QPainter& painter, size_t box, const QRectF& area, bool is_open,
                bool is_selected) const;

  const ScopeGraph& graph_;
  const Attribution& times_;
  QPalette palette_;
  QFontMetricsF metrics_;
  QFont label_font_;  // Of the shapes on the edges.
};

}  // namespace loopscope::gui
