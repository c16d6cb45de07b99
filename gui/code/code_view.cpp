#include "code/code_view.h"

#include <QApplication>
#include <QPainter>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>
#include <QTimer>
#include <QToolTip>
#include <map>
#include <ranges>

#include "analysis/line_diff.h"
#include "code/hanging_layout.h"
#include "code/syntax.h"
#include "document/qt_text.h"
#include "document/selection_model.h"
#include "theme/item_views.h"
#include "theme/theme.h"

namespace loopscope::gui {

namespace {

// As many words as fit. A number goes with the unit after it.
QString WholeWords(const QFontMetrics& metrics, const QString& note, int width) {
  if (metrics.horizontalAdvance(note) <= width) return note;
  // A language without spaces is cut anywhere.
  static const QRegularExpression kLastWords(QStringLiteral(R"((\s+[\d.]+)?(\s+[!-~µ]*)?…$)"));
  return metrics.elidedText(note, Qt::ElideRight, width).replace(kLastWords, QStringLiteral("…"));
}

}  // namespace

CodeView::CodeView() {
  auto* text = new QTextDocument(this);
  text->setDocumentLayout(new HangingLayout(text));
  setDocument(text);
  setReadOnly(true);
  setUndoRedoEnabled(false);
  setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFrameShape(NoFrame);
  setFont(theme::CodeFont());
  setTabStopDistance(4 * fontMetrics().horizontalAdvance(u' '));
  setAcceptDrops(false);  // A dropped file is for the window.
  gutter_->installEventFilter(this);
  connect(this, &QPlainTextEdit::updateRequest, gutter_, [this] { gutter_->update(); });
  connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
    if (!is_moving_) PickAtCursor();
  });
}

void CodeView::SetCode(std::string_view text, std::string_view language) {
  const QScopedValueRollback guard(is_moving_, true);
  language_ = language;
  awaited_row_ = -1;
  open_quotes_.clear();
  for (QChar open; const std::string_view row : SplitLines(text)) {
    open_quotes_.push_back(open);
    if (row.find(R"(""")") != row.npos || row.find("'''") != row.npos)
      ColourRow(ToQt(row), language, open);
  }
  // Qt would start a new line at a paragraph separator, where Python does not.
  setPlainText(ToQt(text.substr(0, text.size() - (text.ends_with('\n') ? 1 : 0)))
                   .replace(QChar::ParagraphSeparator, u' '));
  ++colouring_;
  Refresh();
}

void CodeView::PickAtCursor() {
  const QScopedValueRollback guard(is_picking_, true);
  Pick(textCursor().blockNumber());
}

void CodeView::SetHint(const QString& hint) {
  hint_ = hint;
  viewport()->update();
}

template <class Visit>
void CodeView::ForEachVisibleRow(const Visit& visit) const {
  if (document()->isEmpty()) return;
  QTextBlock block = firstVisibleBlock();
  for (qreal top = blockBoundingGeometry(block).translated(contentOffset()).top();
       block.isValid() && top < viewport()->height(); block = block.next()) {
    const qreal bottom = top + blockBoundingRect(block).height();
    const int text_height = block.layout()->lineCount() * fontMetrics().height() + 1;
    visit(block, QRect(0, qRound(top), viewport()->width(),
                       std::min(qRound(bottom) - qRound(top), text_height)));
    top = bottom;
  }
}

bool CodeView::IsInView(int row) const {
  bool is_in_view = false;
  ForEachVisibleRow([&](const QTextBlock& block, const QRect& area) {
    if (block.blockNumber() == row)
      is_in_view =
          area.top() >= 0 && area.top() + 2 * fontMetrics().height() <= viewport()->height();
  });
  return is_in_view;
}

void CodeView::ScrollToTop(int row) {
  awaited_row_ = -1;
  verticalScrollBar()->setValue(
      document()->findBlockByNumber(std::clamp(row, 0, blockCount() - 1)).firstLineNumber());
}

void CodeView::Reveal(int row) {
  const QScopedValueRollback guard(is_moving_, true);
  const QTextBlock block = document()->findBlockByNumber(row);
  if (!block.isValid() || is_picking_) return;
  if (!isVisible()) awaited_row_ = row;
  const bool was_in_view = IsInView(row);
  if (textCursor().block() != block) setTextCursor(QTextCursor(block));
  if (!was_in_view) centerCursor();
}

void CodeView::ScrollWithOthers(SelectionModel& selection) {
  // Only the user's own scrolling triggers an action. The position changes just after it.
  connect(
      verticalScrollBar(), &QScrollBar::actionTriggered, this,
      [this, &selection] { Q_EMIT selection.CodeScrolled(this, LinesInView()); },
      Qt::QueuedConnection);
  connect(&selection, &SelectionModel::CodeScrolled, this,
          [this](const QObject* origin, const std::vector<int>& lines) {
            if (origin != this && isVisible()) ScrollToLines(lines);
          });
}

// A line counts for each of its rows, and for more near the middle. Otherwise one stray instruction
// would send the other views elsewhere.
std::vector<int> CodeView::LinesInView() const {
  std::map<int, double> weights;
  ForEachVisibleRow([&](const QTextBlock& block, const QRect& area) {
    const double distance = std::abs(area.center().y() - viewport()->height() / 2.0);
    if (const int line = SourceLineOf(block.blockNumber()); line > 0)
      weights[line] += 1 - distance / viewport()->height();
  });
  std::vector<int> lines;
  std::ranges::copy(std::views::keys(weights), std::back_inserter(lines));
  std::ranges::stable_sort(lines, std::greater(), [&](int line) { return weights[line]; });
  return lines;
}

// It goes to the first of the lines that it has any code of. The compiler scatters the code of one
// line, so it stays still while some is in view, and otherwise takes the hottest row.
void CodeView::ScrollToLines(const std::vector<int>& lines) {
  std::map<int, std::vector<int>> rows_of_line;
  for (const int line : lines) rows_of_line[line];
  for (int row = 0; row < blockCount(); ++row) {
    if (const auto rows = rows_of_line.find(SourceLineOf(row)); rows != rows_of_line.end())
      rows->second.push_back(row);
  }
  const auto line =
      std::ranges::find_if(lines, [&](int one) { return !rows_of_line[one].empty(); });
  if (line == lines.end() || std::ranges::count(LinesInView(), *line) > 0) return;
  Reveal(std::ranges::max(rows_of_line[*line], {}, [this](int row) { return LookOf(row).heat; }));
}

QColor CodeView::Strong() const { return palette().color(QPalette::Active, QPalette::Highlight); }

QColor CodeView::Faint() const {
  return theme::Blend(Strong(), palette().color(QPalette::Base), 0.65);
}

int CodeView::NumberWidth() const {
  return NumberDigits() == 0 ? 0 : (NumberDigits() + 1) * fontMetrics().horizontalAdvance(u'0');
}

void CodeView::Refresh() {
  const int heat_width = HasHeat() ? fontMetrics().horizontalAdvance(ShareText(1) + u' ') : 0;
  const int width = document()->isEmpty() ? 0 : NumberWidth() + heat_width;
  setViewportMargins(width, 0, 0, 0);
  gutter_->setGeometry(contentsRect().left(), contentsRect().top(), width, viewport()->height());
  gutter_->update();
  viewport()->update();
}

void CodeView::ColourVisibleRows() {
  ForEachVisibleRow([this](QTextBlock block, const QRect& /*area*/) {
    if (block.userState() == colouring_ || block.blockNumber() >= std::ssize(open_quotes_)) return;
    QChar open = open_quotes_[block.blockNumber()];
    block.setUserState(colouring_);
    block.layout()->setFormats(ColourRow(block.text(), language_, open));
    document()->markContentsDirty(block.position(), block.length());
  });
}

void CodeView::paintEvent(QPaintEvent* event) {
  ColourVisibleRows();
  QRegion hidden;
  QPainter painter(viewport());
  ForEachVisibleRow([&](const QTextBlock& block, const QRect& area) {
    const Look look = LookOf(block.blockNumber());
    if (look.background.isValid()) painter.fillRect(area, look.background);
    if (look.is_hidden) hidden += area;
  });
  painter.end();
  QPlainTextEdit::paintEvent(event);
  painter.begin(viewport());
  for (const QRect& area : hidden) painter.fillRect(area, palette().base());
  painter.setFont(QApplication::font());
  painter.setPen(theme::MarkColour());
  ForEachVisibleRow([&](const QTextBlock& block, const QRect& area) {
    const QString note = LookOf(block.blockNumber()).note;
    if (note.isEmpty()) return;
    const QTextLine last = block.layout()->lineAt(block.layout()->lineCount() - 1);
    const QRect room = area.adjusted(
        qRound(last.naturalTextRect().right()) + fontMetrics().height(), qRound(last.y()), 0, 0);
    painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                     WholeWords(painter.fontMetrics(), note, room.width()));
  });
  if (document()->isEmpty()) theme::DrawHint(painter, viewport()->rect(), hint_);
}

void CodeView::PaintGutter() {
  QPainter painter(gutter_);
  painter.fillRect(gutter_->rect(), palette().alternateBase());
  painter.setFont(font());
  const int padding = fontMetrics().horizontalAdvance(u' ') / 2;
  ForEachVisibleRow([&](const QTextBlock& block, const QRect& area) {
    const Look look = LookOf(block.blockNumber());
    const QRect number(0, area.top(), NumberWidth(), area.height());
    if (look.is_faulty) painter.fillRect(number, theme::ErrorText());
    painter.setPen(look.is_faulty ? palette().color(QPalette::Base) : theme::MutedText());
    painter.drawText(number.adjusted(0, 0, -padding, 0), Qt::AlignRight, look.number);
    if (look.heat <= 0) return;
    const QRect heat(NumberWidth(), area.top(), gutter_->width() - NumberWidth(), area.height());
    painter.fillRect(heat, theme::HeatColour(look.heat));
    painter.setPen(palette().color(QPalette::Text));
    if (look.tells_heat)
      painter.drawText(heat.adjusted(0, 0, -padding, 0), Qt::AlignRight, ShareText(look.heat));
  });
}

bool CodeView::eventFilter(QObject* watched, QEvent* event) {
  if (watched != gutter_) return QPlainTextEdit::eventFilter(watched, event);
  const auto row_at = [this](QPoint point) {
    return cursorForPosition({0, point.y()}).blockNumber();
  };
  if (event->type() == QEvent::Paint) {
    PaintGutter();
  } else if (event->type() == QEvent::MouseButtonPress) {
    Pick(row_at(static_cast<QMouseEvent*>(event)->pos()));
  } else if (event->type() == QEvent::ToolTip) {
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString text = LookOf(row_at(help->pos())).tooltip;
    QToolTip::showText(help->globalPos(), text.isEmpty() ? text : theme::PlainTooltip(text));
  } else {
    return false;
  }
  return true;
}

// A click where the cursor already is would otherwise pick nothing.
void CodeView::mousePressEvent(QMouseEvent* event) {
  const int before = textCursor().position();
  QPlainTextEdit::mousePressEvent(event);
  if (textCursor().position() == before && !document()->isEmpty()) PickAtCursor();
}

void CodeView::changeEvent(QEvent* event) {
  QPlainTextEdit::changeEvent(event);
  if (event->type() == QEvent::PaletteChange) ++colouring_;
}

void CodeView::resizeEvent(QResizeEvent* event) {
  const int row = textCursor().blockNumber();
  const int rows_down = row - TopRow();
  QPlainTextEdit::resizeEvent(event);
  Refresh();
  // A view that shrinks keeps the selected row, if it had it.
  if (rows_down >= 0 && rows_down * fontMetrics().height() < event->oldSize().height() &&
      !IsInView(row))
    Reveal(row);
}

void CodeView::showEvent(QShowEvent* event) {
  QPlainTextEdit::showEvent(event);
  // Its panel is laid out after this.
  QTimer::singleShot(0, this, [this] { Reveal(std::exchange(awaited_row_, -1)); });
}

}  // namespace loopscope::gui

#include "moc_code_view.cpp"
