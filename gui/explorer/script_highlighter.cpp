#include "explorer/script_highlighter.h"

#include <QRegularExpression>
#include <array>

#include "theme/theme.h"

namespace loopscope {
namespace {

// In the order of the pattern's groups.
enum TokenClass : uint8_t { kLongString = 1, kString, kComment, kKeyword, kLibrary, kNumber };

QColor TokenColour(int token) {
  static constexpr std::array<QRgb, 6> kLight{0x1B7339, 0x1B7339, 0x6A717B,
                                              0x8A33B8, 0x1559B7, 0xA4490B};
  static constexpr std::array<QRgb, 6> kDark{0x8FCB8C, 0x8FCB8C, 0x8B929C,
                                             0xD09BF0, 0x7DB5F7, 0xF0AE73};
  return {(theme::IsDark() ? kDark : kLight)[token - kLongString]};
}

}  // namespace

// A block's state is the quote of the string that is open at its end, or -1.
qsizetype ScriptHighlighter::LongString(const QString& text, qsizetype start, qsizetype contents,
                                        QChar quote) {
  const qsizetype close = text.indexOf(QString(3, quote), contents);
  const qsizetype end = close < 0 ? text.size() : close + 3;
  setFormat(static_cast<int>(start), static_cast<int>(end - start), TokenColour(kLongString));
  setCurrentBlockState(close < 0 ? quote.unicode() : -1);
  return end;
}

void ScriptHighlighter::highlightBlock(const QString& text) {
  static const QRegularExpression kToken(QStringLiteral(
      R"re(("""|''')|("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(#.*))re"
      R"re(|\b(and|as|assert|class|def|elif|else|for|from|if|import|in|lambda|not|or|pass|return|while|with|True|False|None)\b)re"
      R"re(|(@[\w.]+|\b[TRI]\.[\w.]+|\brange\b)|\b(\d[\w.]*(?:(?<=[eE])[+-]\d+)?))re"));
  setCurrentBlockState(-1);
  qsizetype at = previousBlockState() > 0 ? LongString(text, 0, 0, QChar(previousBlockState())) : 0;
  for (QRegularExpressionMatch match; (match = kToken.match(text, at)).hasMatch();) {
    at = match.capturedEnd();
    if (match.lastCapturedIndex() == kLongString) {
      at = LongString(text, match.capturedStart(), at, text[match.capturedStart()]);
    } else {
      setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                TokenColour(match.lastCapturedIndex()));
    }
  }
}

}  // namespace loopscope
