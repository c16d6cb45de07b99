#pragma once

#include <QPlainTextDocumentLayout>

namespace loopscope::gui {

/// Lays out code whose long rows wrap. The rest of a row is indented past its start, so that the
/// nesting of the code can still be read.
class HangingLayout : public QPlainTextDocumentLayout {
 public:
  using QPlainTextDocumentLayout::QPlainTextDocumentLayout;

  QRectF blockBoundingRect(const QTextBlock& block) const override;
};

}  // namespace loopscope::gui
