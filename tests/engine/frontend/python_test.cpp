#include "frontend/python/lexer.h"
#include "frontend/python/parser.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

class PythonTest : public QObject {
  Q_OBJECT

  static std::string Lisp(const python::Expr& expr) {
    if (expr.children.empty()) return expr.text;
    std::string text = "(" + expr.text;
    for (const python::Expr& child : expr.children) text += " " + Lisp(child);
    return text + ")";
  }
  static std::string Parsed(const char* text) { return Lisp(python::ParseExpression(text)); }

 private Q_SLOTS:
  void OperatorsBindAsInPython() {
    QCOMPARE(Parsed("a - b - c * d"), "(- (- a b) (* c d))");
    QCOMPARE(Parsed("-a ** -b ** c"), "(- (** a (- (** b c))))");
    QCOMPARE(Parsed("not a < b and c or d"), "(or (and (not (< a b)) c) d)");
    QCOMPARE(Parsed("a | b ^ c & d << 1 + e"), "(| a (^ b (& c (<< d (+ 1 e)))))");
    QCOMPARE(Parsed("a < b <= c < d"), "(and (and (< a b) (<= b c)) (< c d))");
    QCOMPARE(Parsed("(a < b) == c"), "(== (< a b) c)");
    QCOMPARE(Parsed("1e-5-2"), "(- 1e-5 2)");
  }

  void StringsAreDecoded() { QCOMPARE(Parsed(R"('a\n\x41' r"\n" """"q" """)"), "a\nA\\n\"q\" "); }

  void OrdinaryPythonParses() {
    const python::Suite suite = python::ParseFile(R"(
from a.b import (c as d, e,)
import os.path, sys as s
x = [i for i in range(3) if i]; y = {**x, 1: f"{x!r}"}
def f[n](a, /, *b: int, c=lambda *q: 0, **d) -> None:
    try:
        with (open(a) as g, h()): yield g[1:, ::2]
    except (A, B) as error:
        raise C from error
    finally:
        del a
class K(Base, metaclass=M): pass
match x:
    case [1, *_]: match = 1 \
        + 2
)");
    QCOMPARE(suite.size(), 7);
    QCOMPARE(suite[0].imports[0].path + " " + suite[0].imports[0].name, "a.b.c d");
    QCOMPARE(suite[4].parameters.size(), 4);
    QCOMPARE(suite[4].end_line, 11);
  }

  void SyntaxErrorsHaveLineAndColumn() {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"x = (1,\n2", "1:5: syntax error: '(' is never closed"},
        {"x = [1)", "1:7: syntax error: ')' does not match the '[' on line 1"},
        {"x = 'é' $", "1:9: syntax error: unexpected character '$'"},
        {"x = 'a\n'", "1:5: syntax error: this string is never closed"},
        {"for i in x\n  pass", "1:11: syntax error: expected ':', but found the end of the line"},
        {"if a:\nb", "2:1: syntax error: expected an indented block"},
        {"if a:\n    b\n  c", "3:3: syntax error: this indentation matches no outer level"},
        {"a\n  b", "2:3: syntax error: expected an expression, but found more indentation"},
        {"f(a b)", "1:5: syntax error: expected ',' or ')'"},
        {"f() = 1", "1:1: syntax error: this cannot be assigned to"},
        {"x = 12abc", "1:5: syntax error: '12abc' is not a number"},
        {"x = “a”", "1:5: syntax error: unexpected character '“'"},
        {"@d\n", "expected 'def' or 'class', but found the end of the file"},
    };
    for (const auto& each : cases) VERIFY_FAILS(python::ParseFile(each.first), each.second);
  }

  void SizeIsBoundedRatherThanCrashing() {
    VERIFY_FAILS(python::ParseFile(std::string(5000, '(') + std::string(5000, ')')),
                 "nested more than 200 deep");
    std::string sum = "a";
    for (int i = 0; i < 5000; ++i) sum += "+a";
    VERIFY_FAILS(python::ParseFile(sum), "levels of operators");
  }

  void Utf16IsNamed() {
    VERIFY_FAILS(python::NormaliseSource(std::string("\xff\xfex\0", 4)), "UTF-16");
  }
};
LOOPSCOPE_TEST(PythonTest);

}  // namespace loopscope::test

#include "python_test.moc"
