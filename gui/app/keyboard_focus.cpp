#include "app/keyboard_focus.h"

#include <qdrawutil.h>

#include <QApplication>
#include <QMainWindow>
#include <QPainter>
#include <QScrollArea>
#include <QTimer>
#include <algorithm>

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

QDockWidget* DockOf(QWidget* widget) {
  while (widget != nullptr && qobject_cast<QDockWidget*>(widget) == nullptr)
    widget = widget->parentWidget();
  return static_cast<QDockWidget*>(widget);
}

// Unlike `isAncestorOf`, this goes on from a floating dock to the window that it belongs to.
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

// The tabs of docks are left out: there is a command that goes to any view.
bool TakesTab(const QWidget& widget) {
  return (widget.focusPolicy() & Qt::TabFocus) != 0 && widget.focusProxy() == nullptr &&
         widget.isEnabled() && widget.isVisible() && !widget.inherits("QMainWindowTabBar");
}

// By its dock's side of the window, and then by the corner of each widget on the way down to it.
QList<int> ReadingOrder(QWidget* widget) {
  QDockWidget* dock = DockOf(widget);
  if (dock == nullptr) return {};
  const int line = dock->fontMetrics().height();  // Neighbours in a row differ a little in height.
  QList<int> order;
  for (const QWidget* part = widget; part != dock->parentWidget(); part = part->parentWidget())
    order = QList{part->y() / line, part->x()} + order;
  order.prepend(qobject_cast<QMainWindow*>(dock->parentWidget())->dockWidgetArea(dock));
  return order;
}

QWidgetList StopsIn(const QWidget& container) {
  QWidgetList stops;
  AddWidgetsIn(container, stops);
  stops.removeIf([](QWidget* widget) {
    if (!TakesTab(*widget)) return true;
    // A dock behind another's tab counts as visible, and lies outside the window.
    const QDockWidget* dock = DockOf(widget);
    return dock != nullptr && !dock->isFloating() && dock->geometry().right() < 0;
  });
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
  QDockWidget* dock = DockOf(std::exchange(hint_, nullptr));
  if (is_by_keyboard_ && dock == DockOf(focused))
    QTimer::singleShot(0, this, [this, dock] {
      // The user may have gone on to another view meanwhile.
      if (DockOf(window_.focusWidget()) == dock) Enter(*dock);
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

void KeyboardFocus::Enter(QDockWidget& dock) {
  dock.show();
  dock.raise();
  QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);  // It needs its place.
  dock.activateWindow();
  const QWidgetList stops = StopsIn(dock);
  const auto area = [](const QWidget* widget) { return widget->width() * widget->height(); };
  if (!stops.empty())
    return MoveTo(**std::ranges::max_element(stops, {}, area), Qt::ShortcutFocusReason);
  QWidget* middle = dock.widget()->childAt(dock.widget()->rect().center());
  hint_ = middle != nullptr ? middle : dock.widget();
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
  if (!is_by_keyboard_ || !BelongsTo(DockOf(widget), window_)) return;
  // Of a chart that scrolls, the part that shows.
  auto* scroll = qobject_cast<QScrollArea*>(widget->parent()->parent());
  ring_ = new FocusRing(scroll != nullptr ? *scroll : *widget);
}

}  // namespace loopscope::gui
