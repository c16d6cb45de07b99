#include "code/syntax.h"

#include <QRegularExpression>
#include <array>

#include "support/listing.h"
#include "theme/theme.h"

namespace loopscope::gui {
namespace {

// In the order of each pattern's groups.
enum TokenClass : uint8_t { kLongString = 1, kString, kComment, kKeyword, kLibrary, kNumber };

QTextLayout::FormatRange Token(qsizetype start, qsizetype end, int token) {
  static constexpr std::array<QRgb, 6> kLight{0x1B7339, 0x1B7339, 0x6A717B,
                                              0x8A33B8, 0x1559B7, 0xA4490B};
  static constexpr std::array<QRgb, 6> kDark{0x8FCB8C, 0x8FCB8C, 0x8B929C,
                                             0xD09BF0, 0x7DB5F7, 0xF0AE73};
  QTextCharFormat format;
  format.setForeground(QColor((theme::IsDark() ? kDark : kLight)[token - kLongString]));
  return {static_cast<int>(start), static_cast<int>(end - start), format};
}

// "(\z.)" holds the place of a class that a language lacks.
const QRegularExpression& TokensOf(std::string_view name) {
  static const QRegularExpression kScript(QStringLiteral(
      R"re(("""|''')|("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(#.*))re"
      R"re(|\b(and|as|assert|break|class|continue|def|elif|else|for|from|if|import|in|lambda|not|or|pass|return|while|with|True|False|None)\b)re"
      R"re(|(@[\w.]+|\b[TRI]\.[\w.]+|\brange\b)|(?<![\w.])(\d[\w.]*(?:(?<=[eE])[+-]\d+)?))re"));
  static const QRegularExpression kLlvm(QStringLiteral(
      R"re((\z.)|(^\S+:$|@[\w.]+)|(\z.)|((?<== )[a-z]+|^\s*[a-z]+\b)|(<\d+ x \w+>|\b(?:i\d+|ptr|half|float|double|void)\b)|((?<= )-?\d[\w.+-]*))re"));
  static const QRegularExpression kAssembly(
      QStringLiteral(R"re((\z.)|(^\S+:$|\.L[\da-f]+)|(#.*)|(^\s+\w+)|(\b[xyz]mm\d+)|\b(\d+)\b)re"));
  static const QRegularExpression kCuda(QStringLiteral(
      R"re((\z.)|("[^"]*")|(#.*|//.*)|\b(bool|break|char|class|const|continue|double|else|extern|float|for|if|int|long|return|short|signed|template|unsigned|void|while)\b)re"
      R"re(|\b(__\w+|(?:block|thread)Idx\.[xyz])|\b(\d[\w.]*(?:(?<=e)[+-]\d+)?))re"));
  static const QRegularExpression kPtx(QStringLiteral(
      R"re((\z.)|(\$\w+:?)|(//.*)|(^\s*(?:@!?%\w+ )?[\w.]+)|(%[a-z]+\.[xyz])|(?<![\w%])(\d\w*))re"));
  if (name == language::kCuda) return kCuda;
  if (name == language::kPtx) return kPtx;
  if (name == language::kLlvm) return kLlvm;
  return name == language::kAssembly ? kAssembly : kScript;
}

}  // namespace

QList<QTextLayout::FormatRange> ColourRow(const QString& text, std::string_view language,
                                          QChar& open_quote) {
  QList<QTextLayout::FormatRange> tokens;
  const auto long_string = [&](qsizetype start, qsizetype contents, QChar quote) {
    const qsizetype close = text.indexOf(QString(3, quote), contents);
    open_quote = close < 0 ? quote : QChar();
    tokens << Token(start, close < 0 ? text.size() : close + 3, kLongString);
  };
  if (!open_quote.isNull()) long_string(0, 0, open_quote);
  while (true) {
    const QRegularExpressionMatch match = TokensOf(language).match(
        text, tokens.empty() ? 0 : tokens.back().start + tokens.back().length);
    if (!match.hasMatch()) return tokens;
    if (match.lastCapturedIndex() == kLongString) {
      long_string(match.capturedStart(), match.capturedEnd(), text[match.capturedStart()]);
    } else {
      tokens << Token(match.capturedStart(), match.capturedEnd(), match.lastCapturedIndex());
    }
  }
}

}  // namespace loopscope::gui
