#pragma once

#include <string_view>
#include <vector>

#include "frontend/python/lexer.h"
#include "frontend/python/syntax_tree.h"

namespace loopscope::inline frontend::python {

/// A cursor over tokens that can parse Python's expressions.
class ExprParser {
 public:
  explicit ExprParser(std::string_view source) : tokens_(Tokenize(source)) {}

  /// One expression, without a bare comma.
  Expr Expression();
  /// An expression, or several with commas between them, as a tuple.
  Expr ExpressionList() { return List(&ExprParser::Starrable); }
  /// What stands between `for` and `in`.
  Expr Targets() { return List(&ExprParser::Target); }

  const Token& Peek(size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  const Token& Next();
  /// The last token consumed that has any text.
  const Token& Last() const { return tokens_[last_]; }
  bool At(std::string_view text) const { return Peek().text == text; }
  bool At(Token::Kind kind) const { return Peek().kind == kind; }
  bool Accept(std::string_view text);
  void Expect(std::string_view text);
  std::string ExpectName();
  [[noreturn]] void Fail(std::string_view expected) const;
  /// The source from `first` to the last token consumed.
  std::string_view SourceFrom(const Token& first) const;

 private:
  using Rule = Expr (ExprParser::*)();

  Expr Make(Expr::Kind kind, const Token& first, std::string text = {},
            std::vector<Expr> children = {}) const;
  bool AtExpression() const;
  Expr List(Rule item);
  Expr Starrable();
  Expr Target();
  Expr Lambda();
  Expr Operators(int at_least);
  Expr Prefixed(int at_least);
  std::string TakeOperator(int at_least, int& precedence);
  Expr Postfix();
  Expr Argument();
  Expr Index();
  Expr Atom();
  Expr Strings();
  Expr Bracketed(std::string_view close);
  Expr Braced();
  bool SkipComprehension();

  std::vector<Token> tokens_;
  size_t at_ = 0;
  size_t last_ = 0;
  int depth_ = 0;
};

}  // namespace loopscope::inline frontend::python
