#include "app/keyboard_focus.h"

#include <qdrawutil.h>

#include <QApplication>
#include <QPainter>
#include <QScrollArea>
#include <QTimer>
#include <algorithm>

#include "app/panel.h"

namespace loopscope::gui {
namespace {

// It lies on its parent. A QFocusFrame lies around it, where a view has no room.
class FocusRing : public QWidget {
 public:
  explicit FocusRing(QWidget& parent) : QWidget(&parent) {
    setObjectName("focusRing");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    resize(parent.size());
    parent.installEventFilter(this);
    show();
  }

 protected:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() == QEvent::Resize) resize(parentWidget()->size());
    return false;
  }
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    qDrawPlainRect(&painter, rect(), QApplication::palette().color(QPalette::Link), 2);
  }
};

// Unlike `isAncestorOf`, this goes on from a detached panel to the window that it belongs to.
bool BelongsTo(const QWidget* widget, const QWidget& window) {
  while (widget != nullptr && widget != &window) widget = widget->parentWidget();
  return widget != nullptr;
}

// The focus also moves while a widget is being destroyed. Its list of children then has null
// entries, on which `findChildren` crashes. Dialogs and other windows are left out.
void AddWidgetsIn(const QWidget& container, QWidgetList& widgets) {
  for (QObject* child : container.children()) {
    auto* widget = qobject_cast<QWidget*>(child);
    if (widget == nullptr || widget->isWindow()) continue;
    widgets << widget;
    AddWidgetsIn(*widget, widgets);
  }
}

bool TakesTab(const QWidget& widget) {
  return (widget.focusPolicy() & Qt::TabFocus) != 0 && widget.focusProxy() == nullptr &&
         widget.isEnabled() && widget.isVisible();
}

// By the corner of each widget on the way down to it.
QList<int> ReadingOrder(QWidget* widget) {
  if (Panel::Around(widget) == nullptr) return {};
  const int line = QFontMetrics(QApplication::font())
                       .height();  // Neighbours in a row differ a little in height.
  QList<int> order;
  for (const QWidget* part = widget; !part->isWindow(); part = part->parentWidget())
    order = QList{part->y() / line, part->x()} + order;
  return order;
}

QWidgetList StopsIn(QWidget& container) {
  QWidgetList stops{&container};
  AddWidgetsIn(container, stops);
  stops.removeIf([](const QWidget* widget) { return !TakesTab(*widget); });
  std::ranges::stable_sort(stops, {}, ReadingOrder);
  return stops;
}

}  // namespace

KeyboardFocus::KeyboardFocus(QWidget& window) : window_(window) {
  connect(qApp, &QApplication::focusChanged, this,
          [this](QWidget* /*old*/, QWidget* now) { Follow(now); });
}

void KeyboardFocus::Follow(QWidget* focused) {
  if (QApplication::mouseButtons() != Qt::NoButton) is_by_keyboard_ = false;
  Ring(focused);
  if (focused == nullptr || hint_ == nullptr || focused == hint_) return;
  Panel* panel = Panel::Around(std::exchange(hint_, nullptr));
  if (is_by_keyboard_ && panel != nullptr && panel == Panel::Around(focused))
    QTimer::singleShot(0, panel, [this, panel] {
      // The user may have gone on to another view meanwhile.
      if (Panel::Around(window_.focusWidget()) == panel && panel->front() != nullptr)
        Enter(*panel->front()->widget);
    });
}

bool KeyboardFocus::Step(bool is_forward) {
  const QWidgetList stops = StopsIn(window_);
  if (stops.empty()) return false;
  QWidget* from = window_.focusWidget();
  qsizetype next = stops.indexOf(from);
  if (next >= 0) {
    next += is_forward ? 1 : -1;
  } else {
    next = std::ranges::lower_bound(stops, ReadingOrder(from), {}, ReadingOrder) - stops.begin();
    next -= is_forward ? 0 : 1;
  }
  MoveTo(*stops[(next + stops.size()) % stops.size()],
         is_forward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
  return true;
}

void KeyboardFocus::Enter(QWidget& view) {
  QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);  // It needs its place.
  view.activateWindow();
  const QWidgetList stops = StopsIn(view);
  if (stops.contains(view.focusProxy())) return MoveTo(*view.focusProxy(), Qt::ShortcutFocusReason);
  const auto area = [](const QWidget* widget) { return widget->width() * widget->height(); };
  if (!stops.empty())
    return MoveTo(**std::ranges::max_element(stops, {}, area), Qt::ShortcutFocusReason);
  QWidget* middle = view.childAt(view.rect().center());
  hint_ = middle != nullptr ? middle : &view;
  MoveTo(*hint_, Qt::ShortcutFocusReason);
}

void KeyboardFocus::MoveTo(QWidget& widget, Qt::FocusReason reason) {
  is_by_keyboard_ = true;
  window_.setAttribute(Qt::WA_KeyboardFocusChange);  // Or buttons would not show the focus.
  widget.setFocus(reason);
  Ring(&widget);
}

void KeyboardFocus::Ring(QWidget* widget) {
  delete ring_;
  if (!is_by_keyboard_ || !BelongsTo(Panel::Around(widget), window_)) return;
  // Of a chart that scrolls, the part that shows.
  auto* scroll = qobject_cast<QScrollArea*>(widget->parent()->parent());
  ring_ = new FocusRing(scroll != nullptr ? *scroll : *widget);
}

}  // namespace loopscope::gui
