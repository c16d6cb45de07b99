#include "frontend/python/lexer.h"

#include <re2/re2.h>

#include <array>
#include <charconv>

#include "support/error.h"
#include "support/text.h"

namespace loopscope::inline frontend::python {
namespace {

constexpr int kTabStop = 8;
constexpr size_t kMaxNesting = 100;   // CPython's limit for indentation.
constexpr size_t kMaxBrackets = 200;  // And for brackets.

// Longest first, so that the first match is the right one.
constexpr auto kOperators = std::to_array<std::string_view>(
    {"**=", "//=", ">>=", "<<=", "...", "->", ":=", "**", "//", "<<", ">>", "<=",
     ">=",  "==",  "!=",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "@=",
     "(",   ")",   "[",   "]",   "{",   "}",  ",",  ":",  ".",  ";",  "@",  "=",
     "+",   "-",   "*",   "/",   "%",   "&",  "|",  "^",  "~",  "<",  ">"});

bool IsDigit(char c) { return c >= '0' && c <= '9'; }

bool IsNameCharacter(char c) {
  return IsDigit(c) || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c & 0x80) != 0;
}

bool IsNumber(std::string_view token) {
  std::string text(token);
  std::erase(text, '_');
  if (text.size() > 2 && text[0] == '0' && text.find_first_of("xXoObB") == 1) {
    return text.find_first_not_of("0123456789abcdefABCDEF", 2) == std::string::npos;
  }
  if ((text.back() | 0x20) == 'j') text.pop_back();
  double value = 0;
  return std::from_chars(text.data(), text.data() + text.size(), value).ptr ==
         text.data() + text.size();
}

// The length of a non-breaking space, curly quote or dash at the start of `text`, or 0. Word
// processors put them in. Any other character outside ASCII is taken for a letter.
size_t TypographicLength(std::string_view text) {
  if (text.starts_with("\xC2\xA0")) return 2;
  return text.starts_with("\xE2\x80") || text.starts_with("\xE2\x88") ? 3 : 0;
}

class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source) {}

  std::vector<Token> Run() {
    while (at_ < source_.size()) {
      const char c = Peek();
      if (c == '\n') {
        EndLine();
      } else if (c == ' ' || c == '\t' || c == '\f') {
        Advance();
      } else if (c == '#') {
        while (at_ < source_.size() && Peek() != '\n') Advance();
      } else if (c == '\\' && Peek(1) == '\n') {
        Advance(2);
      } else {
        if (!in_statement_) Indent();
        ReadToken();
      }
    }
    if (!brackets_.empty()) {
      throw InputError(brackets_.back().position, "syntax error: '{}' is never closed",
                       brackets_.back().text);
    }
    if (in_statement_) Mark(Token::Kind::kNewline);
    for (; indents_.size() > 1; indents_.pop_back()) Mark(Token::Kind::kDedent);
    Mark(Token::Kind::kEnd);
    return std::move(tokens_);
  }

 private:
  char Peek(size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0';
  }

  void Advance(size_t count = 1) {
    for (; count > 0 && at_ < source_.size(); --count) {
      if (source_[at_++] == '\n') {
        position_ = {position_.line + 1, 1};
        line_start_ = at_;
      } else if (!IsContinuationByte(Peek())) {
        ++position_.column;
      }
    }
  }

  void Mark(Token::Kind kind) {
    tokens_.push_back({kind, source_.substr(at_, 0), position_, position_.line});
  }

  void EndLine() {
    if (in_statement_ && brackets_.empty()) {
      Mark(Token::Kind::kNewline);
      in_statement_ = false;
    }
    Advance();
  }

  void Indent() {
    in_statement_ = true;
    int width = 0;
    for (const char c : source_.substr(line_start_, at_ - line_start_)) {
      width = c == '\t' ? (width / kTabStop + 1) * kTabStop : width + (c == ' ' ? 1 : 0);
    }
    // The first statement sets the margin, so that a function cut from a class can be read.
    if (indents_.empty()) indents_.push_back(width);
    if (width > indents_.back()) {
      if (indents_.size() > kMaxNesting)
        throw InputError(position_, "syntax error: too many levels of indentation");
      indents_.push_back(width);
      Mark(Token::Kind::kIndent);
    }
    for (; indents_.size() > 1 && width < indents_.back(); indents_.pop_back())
      Mark(Token::Kind::kDedent);
    if (width != indents_.back())
      throw InputError(position_, "syntax error: this indentation matches no outer level");
  }

  void ReadToken() {
    const size_t begin = at_;
    const SourcePosition start = position_;
    const Token::Kind kind = Scan();
    tokens_.push_back({kind, source_.substr(begin, at_ - begin), start, position_.line});
    if (kind == Token::Kind::kOperator) MatchBrackets(tokens_.back());
  }

  Token::Kind Scan() {
    if (IsDigit(Peek()) || (Peek() == '.' && IsDigit(Peek(1)))) return ScanNumber();
    size_t length = 0;
    if (const size_t odd = TypographicLength(source_.substr(at_))) {
      if (odd == 2) throw InputError(position_, "syntax error: unexpected non-breaking space");
      throw InputError(position_, "syntax error: unexpected character '{}'",
                       source_.substr(at_, odd));
    }
    while (IsNameCharacter(Peek(length)) && TypographicLength(source_.substr(at_ + length)) == 0)
      ++length;
    const bool is_prefix =
        length <= 2 &&
        source_.substr(at_, length).find_first_not_of("rRbBuUfF") == std::string_view::npos;
    if (is_prefix && (Peek(length) == '"' || Peek(length) == '\'')) return ScanString(length);
    if (length > 0) {
      Advance(length);
      return Token::Kind::kName;
    }
    for (const std::string_view symbol : kOperators) {
      if (!source_.substr(at_).starts_with(symbol)) continue;
      Advance(symbol.size());
      return Token::Kind::kOperator;
    }
    if (Peek() < ' ')
      throw InputError(position_, "syntax error: unexpected control character {:#04x}", Peek());
    throw InputError(position_, "syntax error: unexpected character '{}'", Peek());
  }

  Token::Kind ScanNumber() {
    const size_t begin = at_;
    const SourcePosition start = position_;
    const bool hexadecimal = Peek() == '0' && (Peek(1) | 0x20) == 'x';
    while (IsNameCharacter(Peek()) || Peek() == '.') {
      const bool signed_exponent =
          !hexadecimal && (Peek() | 0x20) == 'e' && (Peek(1) == '+' || Peek(1) == '-');
      Advance(signed_exponent ? 2 : 1);
    }
    const std::string_view text = source_.substr(begin, at_ - begin);
    if (!IsNumber(text))
      throw InputError(start, "syntax error: '{}' is not a number", Abbreviate(text, 30));
    return Token::Kind::kNumber;
  }

  Token::Kind ScanString(size_t prefix) {
    const SourcePosition start = position_;
    Advance(prefix);
    const std::string quote(Peek() == Peek(1) && Peek() == Peek(2) ? 3 : 1, Peek());
    Advance(quote.size());
    while (!source_.substr(at_).starts_with(quote)) {
      if (at_ == source_.size() || (Peek() == '\n' && quote.size() == 1)) {
        throw InputError(start, "syntax error: this string is never closed");
      }
      Advance(Peek() == '\\' ? 2 : 1);
    }
    Advance(quote.size());
    return Token::Kind::kString;
  }

  void MatchBrackets(const Token& token) {
    static constexpr std::string_view kOpen = "([{";
    static constexpr std::string_view kClose = ")]}";
    if (kOpen.find(token.text[0]) != std::string_view::npos) brackets_.push_back(token);
    if (brackets_.size() > kMaxBrackets)
      throw InputError(token.position, "brackets are nested more than {} deep", kMaxBrackets);
    const size_t kind = kClose.find(token.text[0]);
    if (kind == std::string_view::npos) return;
    if (brackets_.empty())
      throw InputError(token.position, "syntax error: '{}' closes nothing", token.text);
    if (brackets_.back().text[0] != kOpen[kind]) {
      throw InputError(token.position, "syntax error: '{}' does not match the '{}' on line {}",
                       token.text, brackets_.back().text, brackets_.back().position.line);
    }
    brackets_.pop_back();
  }

  std::string_view source_;
  size_t at_ = 0;
  size_t line_start_ = 0;
  SourcePosition position_{1, 1};
  bool in_statement_ = false;
  std::vector<int> indents_;
  std::vector<Token> brackets_;
  std::vector<Token> tokens_;
};

}  // namespace

std::string NormaliseSource(std::string_view bytes) {
  if (bytes.find('\0') != std::string_view::npos) {
    throw InputError("this is not UTF-8 text: it holds NUL bytes, as binary and UTF-16 files do");
  }
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  std::string source;
  source.reserve(bytes.size());
  for (size_t i = 0; i < bytes.size(); ++i) {
    if (bytes.substr(i, 2) != "\r\n") source += bytes[i] == '\r' ? '\n' : bytes[i];
  }
  // TVM's `show()` colours its text even when that goes to a file.
  static const RE2 kColour("\x1b\\[[0-9;]*m", RE2::Latin1);
  if (source.find('\x1b') != source.npos) RE2::GlobalReplace(&source, kColour, "");
  return source;
}

std::vector<Token> Tokenize(std::string_view source) { return Lexer(source).Run(); }

std::string StringValue(std::string_view token) {
  const size_t open = token.find_first_of("\"'");
  const bool raw = token.substr(0, open).find_first_of("rR") != std::string_view::npos;
  token.remove_prefix(open);
  const size_t quotes = token.size() >= 6 && token[0] == token[1] ? 3 : 1;
  token = token.substr(quotes, token.size() - 2 * quotes);
  if (raw) return std::string(token);

  static constexpr std::string_view kEscapes = "ntr\\\"'";
  static constexpr std::string_view kEscaped = "\n\t\r\\\"'";
  std::string value;
  for (size_t i = 0; i < token.size(); ++i) {
    const std::string_view rest = token.substr(i + 1);
    uint8_t byte = 0;
    if (token[i] != '\\' || rest.empty()) {
      value += token[i];
    } else if (rest[0] == '\n') {
      ++i;
    } else if (const size_t known = kEscapes.find(rest[0]); known != std::string_view::npos) {
      value += kEscaped[known];
      ++i;
    } else if (rest.size() > 2 && rest[0] == 'x' &&
               std::from_chars(&rest[1], rest.data() + 3, byte, 16).ptr == rest.data() + 3) {
      value += static_cast<char>(byte);
      i += 3;
    } else {
      value += '\\';
    }
  }
  return value;
}

}  // namespace loopscope::inline frontend::python
