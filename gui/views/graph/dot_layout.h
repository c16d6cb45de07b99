#pragma once

#include <QPainterPath>
#include <QRectF>
#include <functional>
#include <map>

#include "attribution/scope_graph.h"
#include "support/progress.h"

namespace loopscope::gui {

struct GraphLayout {
  struct Arrow {
    ScopeGraph::Edge edge;
    QPainterPath line;
    QPointF tip;
    QPointF label_centre;
    QString label;
  };

  std::map<size_t, QRectF> boxes;  ///< Those that are shown, open or not.
  std::vector<Arrow> arrows;
};

/// The text for Graphviz. It has only numbers and sizes, so no name can change its meaning.
std::string DotText(const ScopeGraph& graph, const std::set<size_t>& open,
                    const std::function<QSizeF(size_t)>& size_of,
                    const std::function<QSizeF(const std::string&)>& size_of_label);

/// Runs `dot` as a program, since its licence does not suit linking, and waits for it.
GraphLayout RunDot(const std::string& text, const Progress& progress);

}  // namespace loopscope::gui
