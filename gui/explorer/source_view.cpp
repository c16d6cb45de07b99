#include "explorer/source_view.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>

#include "document/qt_text.h"
#include "theme/item_views.h"
#include "theme/theme.h"

namespace loopscope {

SourceView::SourceView(Document& document) : document_(document) {
  setObjectName("source");
  setAccessibleName(tr("Source"));
  setReadOnly(true);
  setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
  setLineWrapMode(NoWrap);
  setFrameShape(NoFrame);
  setFont(theme::CodeFont());
  setTabStopDistance(4 * fontMetrics().horizontalAdvance(u' '));
  setAcceptDrops(false);  // A dropped file is for the window.
  gutter_->installEventFilter(this);

  connect(this, &QPlainTextEdit::updateRequest, gutter_, [this] { gutter_->update(); });
  connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
    const int line = textCursor().blockNumber() + 1;
    if (!updating_ && line != document_.selection().line) document_.SelectLine(line);
  });
  connect(&document, &Document::RecordChanged, this, &SourceView::ShowRecord);
  connect(&document, &Document::SelectionChanged, this, &SourceView::ShowSelection);
  LayOutGutter();
}

void SourceView::ShowRecord(bool same_program) {
  const QScopedValueRollback guard(updating_, true);
  const ProgramRecord& program = document_.record().program;
  shares_.clear();
  for (size_t i = 0; i < program.frames.size(); ++i) {
    if (document_.times()[i].calls > 0)
      shares_[program.frames[i].line] += document_.times()[i].share;
  }
  blockers_.clear();
  for (const Remark& blocker : program.blockers) blockers_[blocker.line] << ToQt(blocker.message);
  if (!same_program) {
    // Qt would start a new line at a paragraph separator, where Python does not.
    setPlainText(ToQt(program.source).replace(QChar::ParagraphSeparator, u' '));
    if (const FrameRecord* start = program.Find(program.StartFrame())) MoveTo(start->line, true);
  }
  LayOutGutter();
}

void SourceView::MoveTo(int line, bool to_top) {
  const QTextBlock block = document()->findBlockByNumber(line - 1);
  if (!block.isValid() || textCursor().block() == block) return;
  const QRectF place = blockBoundingGeometry(block).translated(contentOffset());
  const bool visible =
      line > firstVisibleBlock().blockNumber() && place.bottom() <= viewport()->height();
  setTextCursor(QTextCursor(block));
  if (to_top) {
    verticalScrollBar()->setValue(line - 2);  // With its decorator.
  } else if (!visible) {
    centerCursor();
  }
}

void SourceView::ShowSelection() {
  const QScopedValueRollback guard(updating_, true);
  const Selection& selection = document_.selection();
  QList<QTextEdit::ExtraSelection> marks;
  const auto mark = [&](int first, int last, const QColor& colour) {
    QTextEdit::ExtraSelection lines{QTextCursor(document()->findBlockByNumber(first - 1)), {}};
    if (last > first)
      lines.cursor.movePosition(QTextCursor::NextBlock, QTextCursor::KeepAnchor, last - first + 1);
    lines.format.setBackground(colour);
    lines.format.setProperty(QTextFormat::FullWidthSelection, true);
    marks << lines;
  };
  const QColor highlight = palette().color(QPalette::Highlight);
  if (const FrameRecord* frame = document_.record().program.Find(selection.frame)) {
    mark(frame->line, frame->end_line,
         theme::Blend(highlight, palette().color(QPalette::Base), 0.7));
  }
  if (selection.line > 0) {
    mark(selection.line, selection.line, highlight);
    MoveTo(selection.line, false);
  }
  setExtraSelections(marks);
}

int SourceView::NumberWidth() const {
  return fontMetrics().horizontalAdvance(QString::number(blockCount()) + QStringLiteral("00"));
}

void SourceView::LayOutGutter() {
  const int heat_width = shares_.empty() ? 0 : fontMetrics().horizontalAdvance(ShareText(1) + u' ');
  const int width = document_.paths().empty() ? 0 : NumberWidth() + heat_width;
  setViewportMargins(width, 0, 0, 0);
  gutter_->setGeometry(contentsRect().left(), contentsRect().top(), width, viewport()->height());
  gutter_->update();
}

void SourceView::PaintGutter() {
  QPainter painter(gutter_);
  painter.fillRect(gutter_->rect(), palette().alternateBase());
  painter.setFont(font());
  const int padding = fontMetrics().horizontalAdvance(u' ') / 2;
  for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
    const QRect text = blockBoundingGeometry(block).translated(contentOffset()).toRect();
    if (text.top() > gutter_->height()) break;
    const int line = block.blockNumber() + 1;
    const QRect number(0, text.top(), NumberWidth(), fontMetrics().height());
    const bool blocked = blockers_.contains(line);
    if (blocked) painter.fillRect(number, theme::ErrorText());
    painter.setPen(blocked ? palette().color(QPalette::Base) : theme::MutedText());
    painter.drawText(number.adjusted(0, 0, -padding, 0), Qt::AlignRight, QString::number(line));
    const auto share = shares_.find(line);
    if (share == shares_.end()) continue;
    const QRect heat(NumberWidth(), number.top(), gutter_->width() - NumberWidth(),
                     number.height());
    painter.fillRect(heat, theme::HeatColour(share->second));
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(heat.adjusted(0, 0, -padding, 0), Qt::AlignRight, ShareText(share->second));
  }
}

bool SourceView::eventFilter(QObject* watched, QEvent* event) {
  if (watched != gutter_) return QPlainTextEdit::eventFilter(watched, event);
  const auto line_at = [this](QPoint point) {
    return cursorForPosition({0, point.y()}).blockNumber() + 1;
  };
  if (event->type() == QEvent::Paint) {
    PaintGutter();
  } else if (event->type() == QEvent::MouseButtonPress) {
    document_.SelectLine(line_at(static_cast<QMouseEvent*>(event)->pos()));
  } else if (event->type() == QEvent::ToolTip) {
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto found = blockers_.find(line_at(help->pos()));
    QToolTip::showText(help->globalPos(), found == blockers_.end()
                                              ? QString()
                                              : theme::PlainTooltip(found->second.join(u'\n')));
  } else {
    return false;
  }
  return true;
}

void SourceView::changeEvent(QEvent* event) {
  QPlainTextEdit::changeEvent(event);
  if (event->type() != QEvent::PaletteChange) return;
  highlighter_->rehighlight();
  ShowSelection();
}

void SourceView::resizeEvent(QResizeEvent* event) {
  QPlainTextEdit::resizeEvent(event);
  LayOutGutter();
}

void SourceView::paintEvent(QPaintEvent* event) {
  QPlainTextEdit::paintEvent(event);
  if (!document_.paths().empty()) return;
  QPainter painter(viewport());
  theme::DrawHint(painter, viewport()->rect(),
                  tr("Drop a trace, a folder of traces or a TVMScript file here,\nor choose a "
                     "program from File > Examples."));
}

}  // namespace loopscope

#include "moc_source_view.cpp"
