#pragma once

#include <QSyntaxHighlighter>

namespace loopscope {

/// Colours TVMScript: Python's keywords, strings and comments, and the `T.`, `R.` and `I.` names.
class ScriptHighlighter : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

 protected:
  void highlightBlock(const QString& text) override;

 private:
  /// Colours a triple-quoted string from `start`, and returns where it ends on this line.
  qsizetype LongString(const QString& text, qsizetype start, qsizetype contents, QChar quote);
};

}  // namespace loopscope
