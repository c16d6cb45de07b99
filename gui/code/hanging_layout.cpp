#include "code/hanging_layout.h"

#include <QTextBlock>
#include <algorithm>

namespace loopscope::gui {

// Qt lays a row out when its size is first asked for. A row that it has wrapped flush with the
// margin is broken again here.
QRectF HangingLayout::blockBoundingRect(const QTextBlock& block) const {
  const QRectF flush = QPlainTextDocumentLayout::blockBoundingRect(block);
  QTextLayout* layout = block.isValid() ? block.layout() : nullptr;
  if (layout == nullptr || layout->lineCount() < 2 || layout->lineAt(1).x() > layout->lineAt(0).x())
    return flush;
  const QTextLine first = layout->lineAt(0);
  const QString text = block.text();
  const auto spaces =
      std::ranges::find_if_not(text, [](QChar one) { return one.isSpace(); }) - text.begin();
  const qreal left = first.x();
  const qreal width = first.width();
  const qreal hang =
      std::max(1.0, std::min(first.cursorToX(static_cast<int>(spaces) + 3) - left, width / 2));
  qreal top = 0;
  layout->beginLayout();
  for (QTextLine line = layout->createLine(); line.isValid(); line = layout->createLine()) {
    const qreal indent = line.lineNumber() == 0 ? 0 : hang;
    line.setLeadingIncluded(true);
    line.setLineWidth(width - indent);
    line.setPosition({left + indent, top});
    top += line.height();
  }
  layout->endLayout();
  QTextBlock(block).setLineCount(layout->lineCount());
  return QPlainTextDocumentLayout::blockBoundingRect(block);
}

}  // namespace loopscope::gui
