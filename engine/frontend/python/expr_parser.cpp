#include "frontend/python/expr_parser.h"

#include <algorithm>
#include <array>

#include "support/error.h"
#include "support/python_words.h"
#include "support/text.h"

namespace loopscope::inline frontend::python {
namespace {

// Everything that reads an expression recurses over it, so its size is bounded here.
constexpr int kMaxExprHeight = 500;
// One level of an expression takes up to three guarded calls, and the lexer limits brackets.
constexpr int kMaxParserDepth = 3 * kMaxExprHeight;

constexpr int kNotLevel = 3;
constexpr int kComparisonLevel = 4;
constexpr int kSignLevel = 11;
constexpr int kPowerLevel = 12;

constexpr auto kPrecedences = std::to_array<std::pair<std::string_view, int>>(
    {{"or", 1}, {"and", 2}, {"<", 4},   {">", 4},  {"<=", 4},  {">=", 4}, {"==", 4}, {"!=", 4},
     {"in", 4}, {"is", 4},  {"not", 4}, {"|", 5},  {"^", 6},   {"&", 7},  {"<<", 8}, {">>", 8},
     {"+", 9},  {"-", 9},   {"*", 10},  {"/", 10}, {"//", 10}, {"%", 10}, {"@", 10}, {"**", 12}});

template <class... Exprs>
std::vector<Expr> Children(Exprs&&... exprs) {
  std::vector<Expr> children;
  (children.push_back(std::forward<Exprs>(exprs)), ...);
  return children;
}

class DepthGuard {
 public:
  DepthGuard(int& depth, SourcePosition position) : depth_(depth) {
    if (++depth_ > kMaxParserDepth)
      throw InputError(position, "the expression is nested more than {} deep", kMaxExprHeight);
  }
  DepthGuard(const DepthGuard&) = delete;
  DepthGuard& operator=(const DepthGuard&) = delete;
  ~DepthGuard() { --depth_; }

 private:
  int& depth_;
};

}  // namespace

const Token& ExprParser::Next() {
  const Token& token = Peek();
  if (!token.text.empty()) last_ = at_;
  if (token.kind != Token::Kind::kEnd) ++at_;
  return token;
}

bool ExprParser::Accept(std::string_view text) {
  if (!At(text)) return false;
  Next();
  return true;
}

void ExprParser::Expect(std::string_view text) {
  if (!Accept(text)) Fail(fmt::format("'{}'", text));
}

std::string ExprParser::ExpectName() {
  if (!At(Token::Kind::kName) || IsKeyword(Peek().text)) Fail("a name");
  return std::string(Next().text);
}

void ExprParser::Fail(std::string_view expected) const {
  std::string found = fmt::format("'{}'", Abbreviate(Peek().text, 30));
  if (At(Token::Kind::kNewline)) found = "the end of the line";
  if (At(Token::Kind::kIndent)) found = "more indentation";
  if (At(Token::Kind::kDedent)) found = "less indentation";
  if (At(Token::Kind::kEnd)) found = "the end of the file";
  throw InputError(Peek().position, "syntax error: expected {}, but found {}", expected, found);
}

std::string_view ExprParser::SourceFrom(const Token& first) const {
  return {first.text.data(), std::max(first.text.data(), Last().text.data() + Last().text.size())};
}

Expr ExprParser::Make(Expr::Kind kind, const Token& first, std::string text,
                      std::vector<Expr> children) const {
  Expr expr{kind,           std::move(text), std::move(children), SourceFrom(first),
            first.position, Last().end_line};
  for (const Expr& child : expr.children) expr.height = std::max(expr.height, child.height + 1);
  if (expr.height > kMaxExprHeight) {
    throw InputError(first.position, "the expression has more than {} levels of operators",
                     kMaxExprHeight);
  }
  return expr;
}

bool ExprParser::AtExpression() const {
  if (At(Token::Kind::kName)) return !IsKeyword(Peek().text);
  if (!At(Token::Kind::kOperator)) return At(Token::Kind::kNumber) || At(Token::Kind::kString);
  return At("(") || At("[") || At("{") || At("-") || At("+") || At("~") || At("*") || At("...");
}

Expr ExprParser::List(Rule item) {
  const Token& first = Peek();
  std::vector<Expr> items = Children((this->*item)());
  if (!At(",")) return std::move(items[0]);
  while (Accept(",") && (AtExpression() || (item == &ExprParser::Index && At(":"))))
    items.push_back((this->*item)());
  return Make(Expr::Kind::kTuple, first, "", std::move(items));
}

Expr ExprParser::Starrable() {
  const Token& first = Peek();
  return Accept("*") ? Make(Expr::Kind::kStarred, first, "", Children(Expression())) : Expression();
}

Expr ExprParser::Target() {
  const Token& first = Peek();
  return Accept("*") ? Make(Expr::Kind::kStarred, first, "", Children(Postfix())) : Postfix();
}

Expr ExprParser::Expression() {
  const DepthGuard guard(depth_, Peek().position);
  const Token& first = Peek();
  if (At("lambda")) return Lambda();
  if (Accept("yield")) {
    if (Accept("from") || AtExpression()) ExpressionList();
    return Make(Expr::Kind::kOther, first);
  }
  Expr value = Operators(0);
  if (Accept(":=")) return Make(Expr::Kind::kOther, first, "", Children(Expression()));
  if (!Accept("if")) return value;
  Expr condition = Operators(0);
  Expect("else");
  return Make(Expr::Kind::kConditional, first, "",
              Children(std::move(condition), std::move(value), Expression()));
}

Expr ExprParser::Lambda() {
  const Token& first = Next();
  std::vector<Expr> parts;
  while (!Accept(":")) {
    if (Accept(",") || Accept("*") || Accept("**") || Accept("/")) continue;
    const Token& name = Peek();
    parts.push_back(Make(Expr::Kind::kName, name, ExpectName()));
    if (Accept("=")) Expression();
  }
  parts.push_back(Expression());
  return Make(Expr::Kind::kLambda, first, "", std::move(parts));
}

// Consumes a binary operator that binds at least this tightly, or returns "".
std::string ExprParser::TakeOperator(int at_least, int& precedence) {
  const auto* found =
      std::ranges::find(kPrecedences, Peek().text, &std::pair<std::string_view, int>::first);
  if (found == kPrecedences.end() || found->second < at_least) return "";
  precedence = found->second;
  std::string symbol(Next().text);
  if (symbol == "not") Expect("in");
  if (symbol == "is") Accept("not");
  return symbol;
}

Expr ExprParser::Operators(int at_least) {
  const DepthGuard guard(depth_, Peek().position);
  const Token& first = Peek();
  Expr left = Prefixed(at_least);
  Expr compared;  // The right side of the last comparison, which a chain uses again.
  int precedence = 0;
  for (std::string symbol; !(symbol = TakeOperator(at_least, precedence)).empty();) {
    Expr right = Operators(precedence == kPowerLevel ? kSignLevel : precedence + 1);
    Expr previous = std::exchange(compared, precedence == kComparisonLevel ? right : Expr());
    if (previous && compared) {
      right =
          Make(Expr::Kind::kBinary, first, symbol, Children(std::move(previous), std::move(right)));
      symbol = "and";
    }
    left = Make(Expr::Kind::kBinary, first, symbol, Children(std::move(left), std::move(right)));
  }
  return left;
}

Expr ExprParser::Prefixed(int at_least) {
  const Token& first = Peek();
  const bool negation = At("not") && at_least <= kNotLevel;
  if (!negation && !At("-") && !At("+") && !At("~") && !At("await")) return Postfix();
  Next();
  return Make(Expr::Kind::kUnary, first, std::string(first.text),
              Children(Operators(negation ? kNotLevel : kSignLevel)));
}

Expr ExprParser::Postfix() {
  const Token& first = Peek();
  Expr value = Atom();
  while (true) {
    if (Accept(".")) {
      std::string member = ExpectName();
      value = Make(Expr::Kind::kAttribute, first, std::move(member), Children(std::move(value)));
    } else if (Accept("[")) {
      std::vector<Expr> parts = Children(std::move(value), List(&ExprParser::Index));
      Expect("]");
      value = Make(Expr::Kind::kSubscript, first, "", std::move(parts));
    } else if (Accept("(")) {
      std::vector<Expr> parts = Children(std::move(value));
      while (!At(")")) {
        parts.push_back(Argument());
        if (!At(")") && !Accept(",")) Fail("',' or ')'");
      }
      Next();
      value = Make(Expr::Kind::kCall, first, "", std::move(parts));
    } else {
      return value;
    }
  }
}

Expr ExprParser::Argument() {
  const Token& first = Peek();
  if (Accept("**")) return Make(Expr::Kind::kOther, first, "", Children(Expression()));
  if (At(Token::Kind::kName) && Peek(1).text == "=") {
    Next();
    Next();
    return Make(Expr::Kind::kKeyword, first, std::string(first.text), Children(Expression()));
  }
  Expr value = Starrable();
  return SkipComprehension() ? Make(Expr::Kind::kOther, first) : std::move(value);
}

Expr ExprParser::Index() {
  const Token& first = Peek();
  Expr begin = At(":") ? Expr() : Starrable();
  if (!Accept(":")) return begin;
  Expr end = AtExpression() ? Expression() : Expr();
  Expr step = Accept(":") && AtExpression() ? Expression() : Expr();
  return Make(Expr::Kind::kSlice, first, "",
              Children(std::move(begin), std::move(end), std::move(step)));
}

Expr ExprParser::Atom() {
  const DepthGuard guard(depth_, Peek().position);
  const Token& first = Peek();
  if (At(Token::Kind::kString)) return Strings();
  if (At("(")) return Bracketed(")");
  if (At("[")) return Bracketed("]");
  if (At("{")) return Braced();
  if (Accept("...")) return Make(Expr::Kind::kOther, first);
  const bool is_name = At(Token::Kind::kName) && !IsKeyword(first.text);
  if (!is_name && !At(Token::Kind::kNumber)) Fail("an expression");
  Next();
  return Make(is_name ? Expr::Kind::kName : Expr::Kind::kNumber, first, std::string(first.text));
}

Expr ExprParser::Strings() {
  const Token& first = Peek();
  std::string value;
  bool formatted = false;
  while (At(Token::Kind::kString)) {
    const std::string_view token = Next().text;
    formatted = formatted || token.find_first_of("fF") < token.find_first_of("\"'");
    value += StringValue(token);
  }
  return Make(formatted ? Expr::Kind::kOther : Expr::Kind::kString, first, std::move(value));
}

Expr ExprParser::Bracketed(std::string_view close) {
  const Token& first = Next();
  std::vector<Expr> items;
  bool has_comma = false;
  bool comprehension = false;
  while (!At(close)) {
    items.push_back(Starrable());
    comprehension = SkipComprehension() || comprehension;
    if (At(close)) break;
    if (!Accept(",")) Fail(fmt::format("',' or '{}'", close));
    has_comma = true;
  }
  Next();
  if (comprehension) return Make(Expr::Kind::kOther, first);
  if (close == ")" && items.size() == 1 && !has_comma) {
    items[0].source = SourceFrom(first);  // The text of an expression on several lines needs them.
    return std::move(items[0]);
  }
  return Make(Expr::Kind::kTuple, first, "", std::move(items));
}

Expr ExprParser::Braced() {
  const Token& first = Next();
  std::vector<Expr> parts;
  bool plain = true;
  while (!At("}")) {
    plain = !Accept("**") && plain;
    parts.push_back(Starrable());
    if (Accept(":")) {
      parts.push_back(Expression());
    } else {
      plain = false;
    }
    plain = !SkipComprehension() && plain;
    if (!At("}") && !Accept(",")) Fail("',' or '}'");
  }
  Next();
  return Make(plain ? Expr::Kind::kDict : Expr::Kind::kOther, first, "", std::move(parts));
}

bool ExprParser::SkipComprehension() {
  if (!At("for") && !At("async")) return false;
  while (Accept("for") || (Accept("async") && Accept("for"))) {
    Targets();
    Expect("in");
    Operators(0);
    while (Accept("if")) Operators(0);
  }
  return true;
}

}  // namespace loopscope::inline frontend::python
