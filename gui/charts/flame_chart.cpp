#include "charts/flame_chart.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollArea>

#include "document/qt_text.h"
#include "report/results/stacks.h"
#include "theme/cells.h"
#include "theme/theme.h"

namespace loopscope::gui {

FlameChart::FlameChart() : Chart("flameChart", tr("Flame graph")) {}

QScrollArea* FlameChart::InScrollArea() {
  auto* scroll = new QScrollArea;
  scroll->setFrameShape(QFrame::NoFrame);
  scroll->setBackgroundRole(QPalette::Base);
  scroll->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);  // The height depends on the width.
  scroll->setWidgetResizable(true);
  scroll->setWidget(this);
  scroll->setFocusProxy(this);
  return scroll;
}

QString FlameChart::AmountText(double amount) const {
  return ToQt(report::Amount(tree_->quantity(), amount).text());
}

QString FlameChart::ChangeText(const FlameTree::Node& node) const {
  const double change = node.total_ns - node.before_ns;
  return ToQt((tree_->quantity() == Quantity::kNanoseconds
                   ? report::Value::TimeChange(change)
                   : report::AmountChange(tree_->quantity(), change))
                  .text());
}

void FlameChart::Show(std::shared_ptr<const FlameTree> tree) {
  tree_ = std::move(tree);
  matches_.clear();
  SetCurrent(-1);
  ZoomTo(0);
}

double FlameChart::Search(const QString& text) {
  matches_ = text.isEmpty() ? std::vector<bool>() : tree_->Matching(text.toStdString());
  update();
  return text.isEmpty() ? 0 : tree_->TimeUnder(matches_);
}

void FlameChart::ZoomTo(int node) {
  zoomed_ = node;
  Arrange();
}

void FlameChart::Arrange() {
  if (!tree_) return;
  const std::vector<FlameTree::Node>& nodes = tree_->nodes();
  const double row = fontMetrics().height() + 3;
  boxes_.clear();
  for (int node = zoomed_; node >= 0; node = nodes[node].parent) boxes_.push_back({node});
  std::ranges::reverse(boxes_);
  for (double top = 0; Box & box : boxes_)
    box.rect = {0, std::exchange(top, top + row), static_cast<double>(width()), row};
  for (size_t next = boxes_.size() - 1; next < boxes_.size(); ++next) {
    const Box parent = boxes_[next];
    double left = parent.rect.left();
    for (const int32_t child : nodes[parent.node].children) {
      const double wide = width() * nodes[child].total_ns / nodes[zoomed_].total_ns;
      if (wide < 1) break;
      boxes_.push_back(
          {child, {std::exchange(left, left + wide), parent.rect.bottom(), wide, row}});
    }
  }
  setMinimumHeight(qRound(boxes_.back().rect.bottom()));
  update();
}

QRect FlameChart::RectOf(int node) const {
  const auto box = std::ranges::find(boxes_, node, &Box::node);
  return box != boxes_.end() ? box->rect.toRect() : QRect();
}

QString FlameChart::NameOf(int node) const {
  return node == 0 ? tr("All") : ToQt(report::Value::Name(tree_->NameOf(node)).text());
}

QString FlameChart::Describe(int node) const {
  const FlameTree::Node& one = tree_->nodes()[node];
  QString times =
      tr("%1 (%2), self %3")
          .arg(AmountText(one.total_ns),
               ToQt(report::Value::Share(one.total_ns, tree_->nodes()[0].total_ns).text()),
               AmountText(one.self_ns));
  if (tree_->has_baseline())
    times = tr("%1; before %2 (%3)").arg(times, AmountText(one.before_ns), ChangeText(one));
  return tr("%1: %2").arg(ToQt(Abbreviate(NameOf(node).toStdString(), 1500)), times);
}

std::optional<int> FlameChart::ItemAt(QPoint point) const {
  const auto box =
      std::ranges::find_if(boxes_, [point](const Box& one) { return one.rect.contains(point); });
  return box != boxes_.end() ? std::optional(box->node) : std::nullopt;
}

std::optional<int> FlameChart::ItemToward(int key) const {
  const auto box = std::ranges::find(boxes_, current(), &Box::node);
  if (box == boxes_.end()) return zoomed_;
  if (key == Qt::Key_Up) return std::max(0, tree_->nodes()[current()].parent);
  // Boxes are in order of their rows, and then from left to right.
  auto next = key == Qt::Key_Left && box != boxes_.begin() ? box - 1 : box + 1;
  if (key == Qt::Key_Down)
    next = std::find_if(box, boxes_.end(), [this](const Box& one) {
      return tree_->nodes()[one.node].parent == current();
    });
  return next != boxes_.end() && (key == Qt::Key_Down || next->rect.top() == box->rect.top())
             ? next->node
             : current();
}

QColor FlameChart::ColourOf(int node) const {
  const QColor plain(0xDCDFE4);
  if (!matches_.empty())
    return matches_[node] ? theme::Blend(theme::MatchColour(), Qt::white, 0.35) : plain;
  if (!tree_->has_baseline()) return node == 0 ? plain : theme::NameColour(tree_->NameOf(node));
  // Twice the time, or half, has the full colour.
  const FlameTree::Node& one = tree_->nodes()[node];
  const double change =
      (one.total_ns - one.before_ns) / std::max({one.total_ns, one.before_ns, 1.0});
  return theme::Blend(plain, QColor(change > 0 ? 0xF4703A : 0x5A9BF0),
                      std::min(1.0, 2 * std::abs(change)));
}

void FlameChart::paintEvent(QPaintEvent* event) {
  QPainter painter(this);
  for (const auto& [node, rect] : boxes_) {
    if (!rect.intersects(event->rect())) continue;
    painter.fillRect(rect.adjusted(0, 0, rect.width() > 3 ? -1 : 0, -1), ColourOf(node));
    if (rect.width() < 4 * fontMetrics().averageCharWidth()) continue;
    const QRectF room = rect.adjusted(3, 0, -3, -1);
    const FlameTree::Node& one = tree_->nodes()[node];
    const QString time = tree_->has_baseline() ? ChangeText(one) : AmountText(one.total_ns);
    const int time_width = room.width() > 24 * fontMetrics().averageCharWidth()
                               ? fontMetrics().horizontalAdvance(time) + 8
                               : 0;
    painter.setPen(QColor(0x1F2328));
    if (time_width > 0) painter.drawText(room, Qt::AlignRight | Qt::AlignVCenter, time);
    painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                     theme::FitName(fontMetrics(), NameOf(node),
                                    static_cast<int>(room.width()) - time_width, Qt::ElideRight));
  }
  painter.setPen(QPen(palette().color(QPalette::Text), 2));
  if (!RectOf(current()).isNull()) painter.drawRect(RectOf(current()).adjusted(1, 1, -1, -1));
}

void FlameChart::resizeEvent(QResizeEvent* /*event*/) { Arrange(); }

void FlameChart::mouseDoubleClickEvent(QMouseEvent* event) {
  ZoomTo(ItemAt(event->pos()).value_or(0));
}

void FlameChart::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
    return ZoomTo(std::max(0, current()));
  if (event->key() == Qt::Key_Backspace) return ZoomTo(0);
  Chart::keyPressEvent(event);
}

}  // namespace loopscope::gui

#include "moc_flame_chart.cpp"
