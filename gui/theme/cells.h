#pragma once

#include <QStyledItemDelegate>
#include <QTreeView>

// How the cells of all trees and tables are drawn.

namespace loopscope::gui::theme {

/// A share of the time of some code, from 0 to 1. It is drawn as a bar in the colour of heat.
inline constexpr int kHeatRole = Qt::UserRole + 1;
/// Any other share. Its bar has a calm colour, since a large one may be good news.
inline constexpr int kShareRole = Qt::UserRole + 30;
/// A name as it was before it was shortened. This is what is copied.
inline constexpr int kFullTextRole = Qt::UserRole + 31;

/// The longest form of a name that fits, as `report::ShorterNames` gives them. If none does, the
/// shortest is cut at `cut`.
QString FitName(const QFontMetrics& metrics, const QString& name, int width, Qt::TextElideMode cut);

/// Draws a row a little taller than its text, with a bar where a cell has a share, and names
/// shortened to fit.
class CellDelegate : public QStyledItemDelegate {
 public:
  explicit CellDelegate(QTreeView& view) : QStyledItemDelegate(&view), view_(view) {}

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override;
  bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                 const QModelIndex& index) override;

 private:
  bool Wraps(const QModelIndex& index) const;

  QTreeView& view_;
};

/// Lets the sentences in a view's last column take several lines.
void WrapLastColumn(QTreeView& view);
/// Keeps the first column as wide as the others leave room for, within these numbers of digits.
void FitFirstColumn(QTreeView& view, int least_digits, int most_digits);
/// Widens each column that would cut a number in the rows that are in view.
void WidenForNumbers(QTreeView& view);

}  // namespace loopscope::gui::theme
