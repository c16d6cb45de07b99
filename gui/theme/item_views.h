#pragma once

#include <QPainter>
#include <QStyledItemDelegate>
#include <QTreeView>
#include <QTreeWidget>

// What all the trees and tables share.

namespace loopscope::gui::theme {

/// A share from 0 to 1, which `HeatDelegate` draws as a bar behind the cell's text.
inline constexpr int kHeatRole = Qt::UserRole + 1;

/// Draws every cell: a row a little taller than its text, and heat where a cell has any.
class HeatDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override;
};

/// Tells the user, in the middle of an empty view, what to do next.
void DrawHint(QPainter& painter, const QRect& area, const QString& hint);

/// Tab-separated text, a line for each row: the selected ones, or all under their header.
QString TableText(const QTreeView& view, bool whole);

/// Gives a view a context menu that copies its rows, and keys that sort them if its header does.
void AddTableActions(QTreeView& view);

/// A dense tree or table that copies as text, and shows a hint while it has no rows.
template <class View>
class Hinted : public View {
 public:
  Hinted() {
    this->setUniformRowHeights(true);
    this->setItemDelegate(new HeatDelegate(this));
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

  void SetHint(const QString& hint) {
    hint_ = hint;
    this->viewport()->update();
  }

 protected:
  void paintEvent(QPaintEvent* event) override {
    View::paintEvent(event);
    if (this->model() != nullptr && this->model()->rowCount() > 0) return;
    QPainter painter(this->viewport());
    DrawHint(painter, this->viewport()->rect(), hint_);
  }

 private:
  QString hint_;
};

/// Adds a row of plain text, with each cell as its own tooltip in case it is cut.
QTreeWidgetItem* AddRow(QTreeWidgetItem* parent, const QStringList& cells);

}  // namespace loopscope::gui::theme
