#include "theme/cells.h"

#include <QHeaderView>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <algorithm>

#include "report/names.h"
#include "theme/theme.h"

namespace loopscope::gui::theme {
namespace {

constexpr int kCellMargins = 8;

// Takes from a cut text the digits beside its ellipsis that are only a part of a number.
QString WithWholeNumbers(const QString& whole, const QString& cut) {
  const qsizetype mark = cut.indexOf(u'…', whole.startsWith(u'…') ? 1 : 0);
  if (mark < 0 || cut == whole || cut.size() > whole.size()) return cut;
  const auto splits_number = [&](qsizetype at) {
    const auto is_digit = [](QChar one) { return one.isDigit() || one == u'.'; };
    return at > 0 && at < whole.size() && is_digit(whole[at - 1]) && is_digit(whole[at]);
  };
  qsizetype head = mark;
  qsizetype tail = whole.size() - (cut.size() - mark - 1);
  while (splits_number(head)) --head;
  while (splits_number(tail)) ++tail;
  return whole.left(head) + u'…' + whole.mid(tail);
}

// A number that runs over an edge of the view would read as another number.
void HideIfClipped(QStyleOptionViewItem& cell, int view_width) {
  if (!cell.displayAlignment.testFlag(Qt::AlignRight) || cell.text.isEmpty()) return;
  const int right = cell.rect.right() - 2;
  if (right > view_width) {
    cell.displayAlignment = Qt::AlignLeft | Qt::AlignVCenter;
  } else if (right - cell.fontMetrics.horizontalAdvance(cell.text) >= 0) {
    return;
  }
  cell.text = QStringLiteral("…");
}

}  // namespace

QString FitName(const QFontMetrics& metrics, const QString& name, int width,
                Qt::TextElideMode cut) {
  const auto fits = [&](const QString& text) {
    // No letter is narrower than two pixels, and a kernel's name may have thousands.
    return 2 * text.size() <= width && metrics.horizontalAdvance(text) <= width;
  };
  if (fits(name)) return name;
  QString form;
  for (const std::string& shorter : report::ShorterNames(name.toStdString())) {
    form = QString::fromStdString(shorter);
    if (fits(form)) return form;
  }
  return WithWholeNumbers(form, metrics.elidedText(form, cut, width));
}

// A name is shortened instead.
bool CellDelegate::Wraps(const QModelIndex& index) const {
  return view_.wordWrap() && index.column() == view_.header()->count() - 1 &&
         !index.data(kFullTextRole).isValid();
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
  constexpr int kMostLines = 8;
  const QFontMetrics& metrics = option.fontMetrics;
  int height = metrics.height();
  if (Wraps(index)) {
    const QRect room(0, 0, view_.columnWidth(index.column()) - kCellMargins, 0);
    const QRect needed = metrics.boundingRect(room, Qt::TextWordWrap, index.data().toString());
    height = std::clamp(needed.height(), height, kMostLines * metrics.lineSpacing());
  }
  return {QStyledItemDelegate::sizeHint(option, index).width() + kCellMargins, height + 4};
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
  const QVariant heat = index.data(kHeatRole);
  const QVariant share = heat.isValid() ? heat : index.data(kShareRole);
  QStyleOptionViewItem cell = option;
  initStyleOption(&cell, index);
  HideIfClipped(cell, view_.viewport()->width());
  if (!share.isValid()) {
    const QStyle& style = *view_.style();
    if (view_.wordWrap()) cell.displayAlignment.setFlag(Qt::AlignVCenter, false);
    if (!Wraps(index)) {
      const int margin = style.pixelMetric(QStyle::PM_FocusFrameHMargin, &cell, &view_) + 1;
      const QRect room = style.subElementRect(QStyle::SE_ItemViewItemText, &cell, &view_);
      cell.features.setFlag(QStyleOptionViewItem::WrapText, false);
      cell.text =
          FitName(cell.fontMetrics, cell.text, room.width() - 2 * margin,
                  index.data(kFullTextRole).isValid() ? Qt::ElideMiddle : cell.textElideMode);
    }
    return style.drawControl(QStyle::CE_ItemViewItem, &cell, painter, &view_);
  }
  if (option.state.testFlag(QStyle::State_Selected))
    painter->fillRect(option.rect, option.palette.highlight());
  QRect bar = option.rect.adjusted(4, 2, -2, -2);
  bar.setWidth(std::max(2, qRound(bar.width() * std::clamp(share.toDouble(), 0.0, 1.0))));
  painter->fillRect(bar, heat.isValid() ? HeatColour(heat.toDouble()) : ShareColour());
  painter->setPen(option.palette.color(QPalette::Text));
  painter->setFont(cell.font);
  painter->drawText(option.rect.adjusted(0, 0, -5, 0), static_cast<int>(cell.displayAlignment),
                    cell.text);
}

// A cell without a tooltip of its own shows its text, if that does not fit.
bool CellDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view,
                             const QStyleOptionViewItem& option, const QModelIndex& index) {
  if (event->type() != QEvent::ToolTip || !index.isValid() ||
      index.data(Qt::ToolTipRole).isValid() ||
      sizeHint(option, index).width() - kCellMargins <= option.rect.width())
    return QStyledItemDelegate::helpEvent(event, view, option, index);
  QToolTip::showText(event->globalPos(), PlainTooltip(index.data().toString()), view);
  return true;
}

void WrapLastColumn(QTreeView& view) {
  view.setUniformRowHeights(false);
  view.setWordWrap(true);
  view.setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  view.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  QObject::connect(view.header(), &QHeaderView::sectionResized, &view, [&view](int column) {
    if (column == view.header()->count() - 1) Q_EMIT view.itemDelegate()->sizeHintChanged({});
  });
}

void FitFirstColumn(QTreeView& view, int least_digits, int most_digits) {
  const int digit = view.fontMetrics().horizontalAdvance(u'0');
  const QHeaderView& header = *view.header();
  int room = view.viewport()->width() - header.length() + header.sectionSize(0);
  // A last column that stretches holds notes, and needs only so much.
  if (header.stretchLastSection()) room += header.sectionSize(header.count() - 1) - 36 * digit;
  view.setColumnWidth(0, std::clamp(room, least_digits * digit, most_digits * digit));
}

void WidenForNumbers(QTreeView& view) {
  const QFontMetrics metrics = view.fontMetrics();
  for (QModelIndex row = view.indexAt({0, 0});
       row.isValid() && view.visualRect(row).top() < view.viewport()->height();
       row = view.indexBelow(row)) {
    for (int column = 1; column < view.header()->count(); ++column) {
      const QModelIndex cell = row.siblingAtColumn(column);
      if (view.isColumnHidden(column) ||
          (cell.data(Qt::TextAlignmentRole).toInt() & Qt::AlignRight) == 0)
        continue;
      const QVariant font = cell.data(Qt::FontRole);
      const int needed = (font.isValid() ? QFontMetrics(font.value<QFont>()) : metrics)
                             .horizontalAdvance(cell.data().toString()) +
                         kCellMargins;
      if (needed > view.columnWidth(column)) view.setColumnWidth(column, needed);
    }
  }
}

}  // namespace loopscope::gui::theme
