#include "views/explorer/icicle_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollArea>
#include <QToolTip>

#include "document/qt_text.h"
#include "report/results/loop_text.h"
#include "theme/item_views.h"
#include "theme/theme.h"
#include "views/explorer/breadcrumbs.h"

namespace loopscope::gui {

IcicleChart::IcicleChart(Document& document) : document_(document) {
  setObjectName("icicle");
  setAccessibleName(tr("Icicle chart"));
  setFocusPolicy(Qt::StrongFocus);
  connect(&document, &Document::RecordChanged, this, [this] {
    const bool stays = document_.is_reloaded() && root_ < document_.loop_tree().size() &&
                       Label(root_) == root_label_;
    ZoomTo(stays ? root_ : kNoTreeNode);
  });
  connect(&document.selection(), &SelectionModel::Changed, this, &IcicleChart::FollowSelection);
}

void IcicleChart::ZoomTo(size_t root) {
  root_ = root;
  root_label_ = root != kNoTreeNode ? Label(root) : QString();
  boxes_ = LayOutIcicle(document_.record(), document_.times(), root, 1.0 / std::max(width(), 1));
  const auto deepest = std::ranges::max_element(boxes_, {}, &IcicleBox::depth);
  setMinimumHeight(deepest == boxes_.end() ? 0 : (deepest->depth + 1) * RowHeight());
  update();
}

void IcicleChart::FollowSelection() {
  const size_t tree_node = document_.selection().tree_node();
  if (root_ != kNoTreeNode && tree_node != kNoTreeNode && RectOf(tree_node).isEmpty() &&
      !document_.loop_tree().Holds(root_, tree_node))
    ZoomTo(kNoTreeNode);
  update();
}

void IcicleChart::Search(const QString& text) {
  search_ = text;
  update();
}

void IcicleChart::SelectNextMatch() {
  const size_t count = document_.loop_tree().size();
  for (size_t step = 1; step <= count; ++step) {
    const size_t tree_node =
        (document_.selection().tree_node() + step) % count;  // `kNoTreeNode` wraps to the start.
    if (Matches(tree_node)) return document_.selection().SelectTreeNode(tree_node);
  }
}

QString IcicleChart::Label(size_t tree_node) const {
  return ToQt(LabelOf(document_.record().program, document_.loop_tree()[tree_node]));
}

QRect IcicleChart::RectOf(const IcicleBox& box) const {
  const int left = qRound(box.left * width());
  return {left, box.depth * RowHeight(),
          std::max(1, qRound((box.left + box.width) * width()) - left - 1), RowHeight() - 1};
}

QRect IcicleChart::RectOf(size_t tree_node) const {
  const auto box = std::ranges::find(boxes_, tree_node, &IcicleBox::tree_node);
  return box != boxes_.end() ? RectOf(*box) : QRect();
}

const IcicleBox* IcicleChart::BoxAt(QPoint point) const {
  const auto box = std::ranges::find_if(boxes_, [&](const IcicleBox& one) {
    return RectOf(one).adjusted(0, 0, 1, 1).contains(point);
  });
  return box != boxes_.end() ? &*box : nullptr;
}

void IcicleChart::PaintBox(QPainter& painter, const IcicleBox& box) const {
  const Attribution& times = document_.times();
  const LoopTreeNode& tree_node = document_.loop_tree()[box.tree_node];
  const FrameRecord& frame = document_.record().program.frames[tree_node.frame];
  const TreeNodeTime& time = times[box.tree_node];
  const QColor base = palette().color(QPalette::Base);
  const bool is_named = !frame.function.empty();
  QColor colour = time.is_measured() ? theme::HeatColour(times.Share(time.self_ns))
                                     : theme::Blend(base, theme::MutedText(), 0.22);
  if (is_named) colour = theme::NameColour(frame.function);
  const bool is_match = !search_.isEmpty() && Matches(box.tree_node);
  const bool is_dimmed = !search_.isEmpty() && !is_match;
  const QRect rect = RectOf(box);
  painter.fillRect(rect, is_dimmed ? theme::Blend(colour, base, 0.7) : colour);
  const size_t selected = document_.selection().tree_node();
  const bool is_selected =
      box.tree_node == selected || (tree_node.loop == 0 && tree_node.parent == selected);
  if (is_selected || is_match) {
    painter.setPen(QPen(is_selected ? palette().color(QPalette::Text) : theme::MatchColour(), 2,
                        Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(rect.adjusted(1, 1, -1, -1));
  }
  const QRect room = rect.adjusted(4, 0, -3, 0);
  if (room.width() < 3 * fontMetrics().averageCharWidth()) return;
  painter.setPen(is_named && !is_dimmed ? QColor(0x1F2328) : palette().color(QPalette::Text));
  // A kernel that has several callers is under each, with only that caller's part of its time.
  const double share = box.width * times.Share(times[boxes_[0].tree_node].ns);
  const QString text = time.is_measured() ? tr("%1  %2").arg(Label(box.tree_node), ShareText(share))
                                          : Label(box.tree_node);
  painter.drawText(room, Qt::AlignVCenter,
                   fontMetrics().elidedText(text, Qt::ElideRight, room.width()));
}

void IcicleChart::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().base());
  for (const IcicleBox& box : boxes_) PaintBox(painter, box);
  if (boxes_.empty())
    theme::DrawHint(painter, rect(),
                    tr("A program's frames appear here, each as wide as its time."));
}

void IcicleChart::resizeEvent(QResizeEvent* /*event*/) { ZoomTo(root_); }

void IcicleChart::mousePressEvent(QMouseEvent* event) {
  const IcicleBox* box = BoxAt(event->pos());
  document_.selection().SelectTreeNode(box != nullptr ? box->tree_node : kNoTreeNode);
}

void IcicleChart::mouseDoubleClickEvent(QMouseEvent* event) {
  const IcicleBox* box = BoxAt(event->pos());
  ZoomTo(box != nullptr && box->tree_node != root_ ? box->tree_node : kNoTreeNode);
}

void IcicleChart::keyPressEvent(QKeyEvent* event) {
  const size_t selected = document_.selection().tree_node();
  if (event->key() == Qt::Key_Return) return ZoomTo(selected == root_ ? kNoTreeNode : selected);
  const auto at = std::ranges::find(boxes_, selected, &IcicleBox::tree_node) - boxes_.begin();
  const int key = event->key();
  if (boxes_.empty() || key < Qt::Key_Left || key > Qt::Key_Down) return event->ignore();
  if (at == std::ssize(boxes_)) return document_.selection().SelectTreeNode(boxes_[0].tree_node);
  // The boxes are in the order of a walk of the tree.
  const int step = key == Qt::Key_Left || key == Qt::Key_Up ? -1 : 1;
  const int depth = boxes_[at].depth + (key == Qt::Key_Up || key == Qt::Key_Down ? step : 0);
  for (auto i = at + step; i >= 0 && i < std::ssize(boxes_); i += step) {
    if (boxes_[i].depth == depth) return document_.selection().SelectTreeNode(boxes_[i].tree_node);
    if (key == Qt::Key_Down) return;
  }
}

bool IcicleChart::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const IcicleBox* box = BoxAt(help->pos());
  QStringList lines;
  if (box != nullptr) {
    const report::LoopText text(document_.times(), box->tree_node);
    lines = {Label(box->tree_node), ToQt(text.Total()), ToQt(text.Notes())};
    lines.removeAll(QString());
  }
  QToolTip::showText(help->globalPos(),
                     lines.empty() ? QString() : theme::PlainTooltip(lines.join(u'\n')));
  return true;
}

IcicleView::IcicleView(Document& document) {
  auto* chart = new IcicleChart(document);
  auto* scroll = new QScrollArea;
  scroll->setWidget(chart);
  scroll->setFocusProxy(chart);
  scroll->setWidgetResizable(true);
  scroll->setFrameShape(QFrame::NoFrame);
  auto* search = new QLineEdit;
  search->setObjectName("icicleSearch");
  search->setPlaceholderText(tr("Search frames"));
  search->setAccessibleName(tr("Search frames"));
  search->setClearButtonEnabled(true);
  auto* bar = new QHBoxLayout;
  bar->addWidget(search, 1);
  bar->addWidget(new Breadcrumbs(document), 3);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->addLayout(bar);
  layout->addWidget(scroll);
  connect(&document.selection(), &SelectionModel::Changed, this, [this, &document, chart, scroll] {
    const QRect box = chart->RectOf(document.selection().tree_node());
    if (isAncestorOf(QApplication::focusWidget()) && !box.isEmpty())
      scroll->ensureVisible(0, box.center().y(), 0, box.height() / 2 + 1);
  });
  connect(search, &QLineEdit::textChanged, chart, &IcicleChart::Search);
  connect(search, &QLineEdit::returnPressed, chart, &IcicleChart::SelectNextMatch);
}

}  // namespace loopscope::gui

#include "moc_icicle_view.cpp"
