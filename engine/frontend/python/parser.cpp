#include "frontend/python/parser.h"

#include "frontend/python/expr_parser.h"
#include "support/error.h"

namespace loopscope::inline frontend::python {
namespace {

constexpr int kMaxChain = 300;  // Of `elif`s or `with` items, each of which nests.

class StatementParser : public ExprParser {
 public:
  using ExprParser::ExprParser;
  using Kind = Statement::Kind;

  Suite Statements(Token::Kind until) {
    Suite suite;
    while (!At(until)) AppendLine(suite);
    Next();
    return suite;
  }

 private:
  void AppendLine(Suite& suite) {
    const Token& first = Peek();
    std::vector<Expr> decorators;
    while (Accept("@")) {
      decorators.push_back(Expression());
      EndLine();
    }
    if (!decorators.empty() && !At("def") && !At("class") && !At("async")) Fail("'def' or 'class'");
    if (!AtCompound()) return AppendSimpleStatements(suite);
    suite.push_back(Compound(0));
    suite.back().decorators = std::move(decorators);
    suite.back().source = SourceFrom(first);
  }

  void EndLine() {
    if (!At(Token::Kind::kNewline)) Fail("the end of the line");
    Next();
  }

  bool AtCompound() const {
    if (At("match") || At("case")) {  // Keywords only at the start of a line that ends in a colon.
      size_t end = 0;
      while (Peek(end).kind != Token::Kind::kNewline) ++end;
      return Peek(end - 1).text == ":";
    }
    return At("if") || At("for") || At("while") || At("with") || At("def") || At("class") ||
           At("try") || At("async");
  }

  Suite Body() {
    Expect(":");
    Suite suite;
    if (!At(Token::Kind::kNewline)) {
      AppendSimpleStatements(suite);
      return suite;
    }
    Next();
    if (!At(Token::Kind::kIndent)) Fail("an indented block");
    Next();
    return Statements(Token::Kind::kDedent);
  }

  void Finish(Statement& statement, const Token& first) const {
    statement.position = first.position;
    statement.source = SourceFrom(first);
    statement.end_line = Last().end_line;
  }

  Statement Compound(int chain) {
    const Token& first = Peek();
    if (chain > kMaxChain)
      throw InputError(first.position, "the statement has more than {} parts", kMaxChain);
    Statement statement;
    if (Accept("with")) return With(first, chain);
    Head(statement);
    statement.head = SourceFrom(first);
    statement.body = Body();
    statement.else_position = Peek().position;
    if (first.text == "try") {
      Handlers(statement);
    } else if (statement.kind == Kind::kIf && At("elif")) {
      statement.else_body.push_back(Compound(chain + 1));
    } else if (statement.kind != Kind::kDef && statement.kind != Kind::kClass && Accept("else")) {
      statement.else_body = Body();
    }
    Finish(statement, first);
    return statement;
  }

  void Head(Statement& statement) {
    if (Accept("if") || Accept("elif")) {
      statement.kind = Kind::kIf;
      statement.value = Expression();
    } else if (Accept("while")) {
      statement.kind = Kind::kWhile;
      statement.value = Expression();
    } else if (Accept("for")) {
      statement.kind = Kind::kFor;
      statement.target = Targets();
      Expect("in");
      statement.value = ExpressionList();
    } else if (Accept("def")) {
      Signature(statement);
    } else {
      if (Accept("class")) {
        statement.kind = Kind::kClass;
        statement.name = ExpectName();
      }
      SkipTo(":");
    }
  }

  void Handlers(Statement& statement) {
    while (At("except") || At("else") || At("finally")) {
      SkipTo(":");
      for (Statement& inner : Body()) statement.else_body.push_back(std::move(inner));
    }
  }

  Statement With(const Token& first, int chain) {
    if (chain > kMaxChain)
      throw InputError(first.position, "the statement has more than {} parts", kMaxChain);
    Statement statement{.kind = Kind::kWith};
    if (chain == 0 && AtParenthesisedItems()) {
      Next();
      ++chain;
    }
    statement.value = Expression();
    if (Accept("as")) statement.target = At("(") ? Targets() : Expression();
    statement.head = SourceFrom(first);
    if (Accept(",") && !At(")")) {
      statement.body.push_back(With(first, chain + 1));
    } else {
      Accept(")");
      statement.body = Body();
    }
    Finish(statement, first);
    return statement;
  }

  // `with (a as x, b):`, as opposed to an item that merely starts with a parenthesis.
  bool AtParenthesisedItems() const {
    if (!At("(")) return false;
    size_t ahead = 0;
    for (int depth = 0; ahead == 0 || depth > 0; ++ahead) depth += Nesting(Peek(ahead));
    return Peek(ahead).text == ":";
  }

  static int Nesting(const Token& token) {
    if (token.kind != Token::Kind::kOperator) return 0;
    if (token.text == "(" || token.text == "[" || token.text == "{") return 1;
    return token.text == ")" || token.text == "]" || token.text == "}" ? -1 : 0;
  }

  // Stops before `text` outside brackets, or at the end of the line.
  void SkipTo(std::string_view text) {
    for (int depth = 0; !At(Token::Kind::kNewline) && (depth > 0 || !At(text));)
      depth += Nesting(Next());
  }

  void Signature(Statement& function) {
    function.kind = Kind::kDef;
    function.name = ExpectName();
    if (Accept("[")) {
      while (!Accept("]")) {
        function.type_parameters.push_back(ExpectName());
        if (Accept(":")) Expression();
        if (!At("]")) Expect(",");
      }
    }
    Expect("(");
    while (!Accept(")")) {
      const bool marked = Accept("*") || Accept("**") || Accept("/");
      if (!marked || At(Token::Kind::kName)) {
        function.parameters.push_back({.name = ExpectName()});
        if (Accept(":")) function.parameters.back().annotation = Expression();
        if (Accept("=")) Expression();
      }
      if (!At(")") && !Accept(",")) Fail("',' or ')'");
    }
    if (Accept("->")) function.annotation = Expression();
  }

  void AppendSimpleStatements(Suite& suite) {
    do {
      const Token& first = Peek();
      Statement statement = Simple();
      Finish(statement, first);
      statement.head = statement.source;
      suite.push_back(std::move(statement));
    } while (Accept(";") && !At(Token::Kind::kNewline));
    EndLine();
  }

  Statement Simple() {
    if (Accept("pass")) return {.kind = Kind::kPass};
    if (At("import") || At("from")) return Imports();
    if (Accept("return")) {
      return {.kind = Kind::kReturn,
              .value = At(Token::Kind::kNewline) || At(";") ? Expr() : ExpressionList()};
    }
    if (Accept("assert")) {
      Statement statement{.kind = Kind::kAssert, .value = Expression()};
      if (Accept(",")) statement.annotation = Expression();
      return statement;
    }
    if (At("break") || At("continue") || At("raise") || At("del") || At("global") ||
        At("nonlocal")) {
      SkipTo(";");
      return {};
    }
    return Assignment();
  }

  Statement Assignment() {
    Statement statement{.kind = Kind::kExpr, .value = ExpressionList()};
    const std::string_view symbol = At(Token::Kind::kOperator) ? Peek().text : "";
    if (symbol != ":" && !symbol.ends_with('=')) return statement;
    statement.target = std::exchange(statement.value, Expr());
    const Expr::Kind target = statement.target.kind;
    if (target != Expr::Kind::kName && target != Expr::Kind::kSubscript &&
        target != Expr::Kind::kAttribute && target != Expr::Kind::kTuple) {
      throw InputError(statement.target.position, "syntax error: this cannot be assigned to");
    }
    statement.kind = symbol.size() > 1 ? Kind::kAugAssign : Kind::kAssign;
    statement.name = symbol.substr(0, symbol.size() - 1);
    if (Accept(":")) statement.annotation = Expression();
    if (Accept(symbol == ":" ? "=" : symbol)) statement.value = ExpressionList();
    while (Accept("=")) {
      statement.value = ExpressionList();
      statement.kind = Kind::kOther;
    }
    if (!statement.value) statement.kind = Kind::kOther;
    return statement;
  }

  std::string DottedName() {
    std::string path;
    while (At(".") || At("...")) path += Next().text;
    if (At("import")) return path;
    path += ExpectName();
    while (Accept(".")) path += "." + ExpectName();
    return path;
  }

  Statement Imports() {
    Statement statement{.kind = Kind::kImport};
    const std::string package = Accept("from") ? DottedName() + "." : "";
    Expect("import");
    if (Accept("*")) return statement;
    const bool parenthesised = Accept("(");
    do {
      if (parenthesised && At(")")) break;
      const std::string path = DottedName();
      const std::string head = path.substr(0, path.find('.'));  // `import a.b` binds `a`.
      statement.imports.push_back(Accept("as") ? Import{package + path, ExpectName()}
                                               : Import{package + head, head});
    } while (Accept(","));
    if (parenthesised) Expect(")");
    return statement;
  }
};

}  // namespace

Suite ParseFile(std::string_view source) {
  return StatementParser(source).Statements(Token::Kind::kEnd);
}

Expr ParseExpression(std::string_view source) {
  ExprParser parser(source);
  Expr expr = parser.Expression();
  if (!parser.At(Token::Kind::kNewline)) parser.Fail("the end of the expression");
  return expr;
}

}  // namespace loopscope::inline frontend::python
