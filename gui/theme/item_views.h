#pragma once

#include <QPainter>
#include <QResizeEvent>
#include <QTreeView>
#include <QTreeWidget>
#include <functional>

#include "theme/cells.h"

// What all the trees and tables share.

namespace loopscope::gui::theme {

/// Tells the user, in the middle of an empty view, what to do next.
void DrawHint(QPainter& painter, const QRect& area, const QString& hint);

/// Tab-separated text, a line for each row: the selected ones, or all under their header. Names
/// are written in full.
QString TableText(const QTreeView& view, bool whole);

/// Gives a view a context menu that copies its rows, and keys that sort them if its header does.
void AddTableActions(QTreeView& view);

/// A dense tree or table that copies as text, and shows a hint while it has no rows.
template <class View>
class Hinted : public View {
 public:
  Hinted() {
    this->setUniformRowHeights(true);
    this->setItemDelegate(new CellDelegate(*this));
    this->setIconSize({14, 14});
    this->setFrameShape(QFrame::NoFrame);
    this->setIndentation(14);
    this->setEditTriggers(QAbstractItemView::NoEditTriggers);
    this->setAllColumnsShowFocus(true);
    AddTableActions(*this);
  }

  template <typename Slot>
  void AddMenuAction(const QString& text, const QKeySequence& keys, Slot slot) {
    this->addAction(text, keys, this, std::move(slot))->setShortcutContext(Qt::WidgetShortcut);
  }

  /// For many rows at once, which are then laid out together.
  void ExpandLater(const QModelIndex& index) {
    this->scheduleDelayedItemsLayout();
    this->expand(index);
  }

  /// `fit` is called whenever the view gets another width.
  void OnResize(std::function<void()> fit) { fit_ = std::move(fit); }

  void SetHint(const QString& hint) {
    hint_ = hint;
    this->viewport()->update();
  }

 protected:
  void resizeEvent(QResizeEvent* event) override {
    View::resizeEvent(event);
    if (fit_ && event->size().width() != event->oldSize().width()) fit_();
  }

  // How a cell is drawn depends on whether it lies at an edge.
  void scrollContentsBy(int dx, int dy) override {
    View::scrollContentsBy(dx, dy);
    if (dx != 0) this->viewport()->update();
  }

  void paintEvent(QPaintEvent* event) override {
    WidenForNumbers(*this);
    View::paintEvent(event);
    if (this->model() != nullptr && this->model()->rowCount() > 0) return;
    QPainter painter(this->viewport());
    DrawHint(painter, this->viewport()->rect(), hint_);
  }

 private:
  QString hint_;
  std::function<void()> fit_;
};

/// Adds a row of plain text, with each cell as its own tooltip in case it is cut.
QTreeWidgetItem* AddRow(QTreeWidgetItem* parent, const QStringList& cells);

}  // namespace loopscope::gui::theme
