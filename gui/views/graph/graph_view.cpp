#include "views/graph/graph_view.h"

#include <QScopedValueRollback>
#include <QToolTip>
#include <QtEvents>

#include "document/qt_text.h"
#include "report/from_english.h"
#include "theme/item_views.h"
#include "views/graph/graph_painter.h"

namespace loopscope::gui {

GraphView::GraphView(Document& document) : document_(document) {
  setObjectName("graph");
  setAccessibleName(tr("Graph"));
  setScene(new QGraphicsScene(this));
  setFrameShape(QFrame::NoFrame);
  setRenderHint(QPainter::Antialiasing);
  setDragMode(QGraphicsView::ScrollHandDrag);
  setTransformationAnchor(QGraphicsView::AnchorUnderMouse);
  setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
  setAcceptDrops(false);  // A dropped file is for the window.
  connect(&document, &Document::RecordChanged, this, &GraphView::FollowRecord);
  connect(&document.selection(), &SelectionModel::Changed, this, &GraphView::FollowSelection);
}

void GraphView::FollowRecord(bool /*same_program*/) {
  keeps_view_ = document_.is_reloaded() && (keeps_view_ || !layout_.boxes.empty());
  is_stale_ = true;
  layout_ = {};
  if (isVisible()) LayOut();
}

void GraphView::showEvent(QShowEvent* event) {
  QGraphicsView::showEvent(event);
  if (is_stale_) LayOut();
}

void GraphView::LayOut() {
  if (std::exchange(is_stale_, false)) {
    // What was open stays so after a run, which leaves the scopes as they were.
    const ScopeGraph old =
        std::exchange(graph_, ScopeGraph(document_.record().program, document_.times()));
    keeps_view_ =
        keeps_view_ && old.size() == graph_.size() && std::ranges::all_of(open_, [&](size_t box) {
          return old[box].label == graph_[box].label && !graph_[box].children.empty();
        });
    if (!keeps_view_) open_ = graph_.OpenAtFirst();
    selected_ = graph_.BoxOf(document_.record().program, document_.selection().current().frame);
    open_.merge(graph_.Around(selected_));
  }
  hint_ = graph_.size() > 1
              ? tr("Laying out the graph…")
              : tr("Open a model, or a script with an R.function, to see its dataflow.");
  viewport()->update();
  if (graph_.size() == 1) return setSceneRect(0, 0, 1, 1);
  const GraphPainter painter(graph_, document_.times(), *this);
  const std::string text = DotText(
      graph_, open_, [&](size_t box) { return painter.SizeOf(box); },
      [&](const std::string& label) { return painter.SizeOfLabel(label); });
  task_.Start([this, text,
               labels = graph_.Edges(open_)](const Progress& progress) -> std::function<void()> {
    try {
      GraphLayout layout = RunDot(text, progress);
      for (GraphLayout::Arrow& arrow : layout.arrows) arrow.label = ToQt(labels.at(arrow.edge));
      return [this, layout] { ShowLayout(layout); };
    } catch (const Error& error) {
      return [this, reason = ToQt(report::FromEnglish(error.message()))] {
        hint_ = tr("The graph cannot be laid out: %1.").arg(reason);
        ShowLayout({});
      };
    }
  });
}

void GraphView::ShowLayout(GraphLayout layout) {
  constexpr double kMargin = 12;
  constexpr double kLeastFirstScale = 0.8;
  layout_ = std::move(layout);
  QRectF all(0, 0, 1, 1);
  for (const auto& [box, area] : layout_.boxes) all |= area;
  for (const GraphLayout::Arrow& arrow : layout_.arrows) all |= arrow.line.boundingRect();
  setSceneRect(all.adjusted(-kMargin, -kMargin, kMargin, kMargin));
  if (!std::exchange(keeps_view_, true)) {
    const double scale =
        std::clamp(viewport()->width() / (sceneRect().width() + kMargin), kLeastFirstScale, 1.0);
    setTransform(QTransform::fromScale(scale, scale));
    centerOn(all.left(), all.center().y());
  }
  if (const auto found = layout_.boxes.find(graph_.Shown(selected_, open_));
      found != layout_.boxes.end()) {
    // Of a box that is wider than the view, its start.
    const double width =
        std::min(found->second.width(), viewport()->width() / transform().m11() / 2);
    ensureVisible(QRectF(found->second.topLeft(), QSizeF(width, found->second.height())), 20, 8);
  }
  viewport()->update();
}

void GraphView::FollowSelection() {
  if (is_picking_ || is_stale_) return;
  selected_ = graph_.BoxOf(document_.record().program, document_.selection().current().frame);
  const size_t were_open = open_.size();
  open_.merge(graph_.Around(selected_));
  if (open_.size() > were_open) return LayOut();
  if (!layout_.boxes.empty()) ShowLayout(layout_);
}

void GraphView::Pick(size_t box) {
  const QScopedValueRollback guard(is_picking_, true);
  selected_ = box;
  document_.selection().SelectFrame(graph_[box].frame);
  viewport()->update();
}

void GraphView::Toggle(size_t box) {
  if (graph_[box].children.empty()) return;
  if (open_.erase(box) == 0) open_.insert(box);
  LayOut();
}

void GraphView::SetOpen(bool is_open) {
  if (is_stale_) LayOut();
  size_t box = graph_.Shown(selected_, open_);
  if (!is_open && !open_.contains(box)) box = graph_[box].parent;
  if (graph_.OpenAtFirst().contains(box) || graph_[box].children.empty() ||
      open_.contains(box) == is_open)
    throw InputError("the selection has no scope to {}", is_open ? "open" : "fold");
  if (!is_open) Pick(box);
  Toggle(box);
}

size_t GraphView::BoxAt(QPoint point) const {
  size_t innermost = ScopeGraph::kRoot;
  double least = INFINITY;
  for (const auto& [box, area] : layout_.boxes) {
    if (area.contains(mapToScene(point)) && area.width() < least)
      std::tie(innermost, least) = std::pair(box, area.width());
  }
  return innermost;
}

QRect GraphView::RectOf(const std::string& label) const {
  for (const auto& [box, area] : layout_.boxes) {
    if (graph_[box].label == label) return mapFromScene(area).boundingRect();
  }
  return {};
}

// To the nearest box that way, where a step to the side counts double.
void GraphView::Step(QPointF direction) {
  const auto current = layout_.boxes.find(graph_.Shown(selected_, open_));
  const QPointF from =
      current != layout_.boxes.end() && !open_.contains(current->first)
          ? current->second.center()
          : (current != layout_.boxes.end() ? current->second : sceneRect()).topLeft();
  size_t best = selected_;
  double least = INFINITY;
  for (const auto& [box, area] : layout_.boxes) {
    const QPointF way = area.center() - from;
    const double ahead = QPointF::dotProduct(way, direction);
    const double distance = ahead + 2 * (way - ahead * direction).manhattanLength();
    if (!open_.contains(box) && ahead > 1 && distance < least)
      std::tie(best, least) = std::pair(box, distance);
  }
  if (best == selected_) return;
  Pick(best);
  ShowLayout(layout_);
}

void GraphView::Zoom(double factor) {
  const double change = std::clamp(transform().m11() * factor, 0.05, 3.0) / transform().m11();
  scale(change, change);
}

void GraphView::drawBackground(QPainter* painter, const QRectF& exposed) {
  if (layout_.boxes.empty()) {
    painter->resetTransform();
    return theme::DrawHint(*painter, viewport()->rect(), hint_);
  }
  GraphPainter(graph_, document_.times(), *this)
      .Paint(*painter, exposed, layout_, graph_.Shown(selected_, open_));
}

bool GraphView::viewportEvent(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QGraphicsView::viewportEvent(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const size_t box = BoxAt(help->pos());
  QToolTip::showText(help->globalPos(),
                     box == ScopeGraph::kRoot
                         ? QString()
                         : GraphPainter(graph_, document_.times(), *this).Tooltip(box),
                     this);
  return true;
}

void GraphView::mousePressEvent(QMouseEvent* event) {
  if (const size_t box = BoxAt(event->pos()); box != ScopeGraph::kRoot) Pick(box);
  QGraphicsView::mousePressEvent(event);
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
  if (const size_t box = BoxAt(event->pos()); box != ScopeGraph::kRoot) Toggle(box);
}

void GraphView::keyPressEvent(QKeyEvent* event) {
  static const std::map<int, QPointF> kWays{{Qt::Key_Left, {-1, 0}},
                                            {Qt::Key_Right, {1, 0}},
                                            {Qt::Key_Up, {0, -1}},
                                            {Qt::Key_Down, {0, 1}}};
  const int key = event->key();
  const size_t box = graph_.Shown(selected_, open_);
  if (kWays.contains(key)) return Step(kWays.at(key));
  if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
    return Zoom(key == Qt::Key_Minus ? 0.8 : 1.25);
  if ((key == Qt::Key_Return || key == Qt::Key_Enter) && layout_.boxes.contains(box))
    return Toggle(box);
  if (key == Qt::Key_Backspace && layout_.boxes.contains(graph_[box].parent)) {
    Pick(graph_[box].parent);
    return Toggle(selected_);
  }
  QGraphicsView::keyPressEvent(event);
}

void GraphView::wheelEvent(QWheelEvent* event) {
  constexpr double kAnglePerDoubling = 480;
  if (!event->modifiers().testFlag(Qt::ControlModifier)) return QGraphicsView::wheelEvent(event);
  Zoom(std::exp2(event->angleDelta().y() / kAnglePerDoubling));
}

}  // namespace loopscope::gui

#include "moc_graph_view.cpp"
