#include "frontend/tvmscript/constants.h"

#include <fmt/ranges.h>

#include <set>

#include "frontend/python/lexer.h"
#include "frontend/python/parser.h"

namespace loopscope::inline frontend {
namespace {

bool IsArithmetic(const python::Expr& expr) {
  using enum python::Expr::Kind;
  return (expr.kind == kName || expr.kind == kNumber || expr.kind == kUnary ||
          expr.kind == kBinary) &&
         std::ranges::all_of(expr.children, IsArithmetic);
}

// Calls `visit` with each name that a statement assigns, and the expression of its value.
void ForEachAssigned(const python::Statement& statement, const auto& visit) {
  using enum python::Expr::Kind;
  if (statement.kind != python::Statement::Kind::kAssign || !statement.value) return;
  const python::Expr& target = statement.target;
  if (target.kind == kName) visit(target.text, statement.value);
  if (target.kind != kTuple || statement.value.kind != kTuple ||
      target.children.size() != statement.value.children.size())
    return;
  for (size_t i = 0; i < target.children.size(); ++i) {
    if (target.children[i].kind == kName)
      visit(target.children[i].text, statement.value.children[i]);
  }
}

bool HasOwnNames(const python::Statement& statement) {
  return statement.kind == python::Statement::Kind::kDef ||
         statement.kind == python::Statement::Kind::kClass;
}

}  // namespace

ScriptConstants::ScriptConstants(const python::Suite& file, int line) { Read(file, line); }

void ScriptConstants::Read(const python::Suite& suite, int line) {
  for (const python::Statement& statement : suite) {
    ForEachAssigned(statement, [&](const std::string& name, const python::Expr& value) {
      evaluator_.Define(
          name, ValueOf(value) ? evaluator_.Evaluate(value, tvmscript::Evaluator::Fallback::kFail)
                               : tvmscript::NeedsPython{});
    });
    if (HasOwnNames(statement) && statement.position.line <= line && line <= statement.end_line)
      return Read(statement.body, line);
  }
}

std::optional<double> ScriptConstants::ValueOf(const python::Expr& expr) try {
  if (!IsArithmetic(expr)) return std::nullopt;
  const tvmscript::Value value = evaluator_.Evaluate(expr, tvmscript::Evaluator::Fallback::kFail);
  if (const auto* integer = value.If<int64_t>()) return static_cast<double>(*integer);
  const auto* real = value.If<double>();
  return real != nullptr ? std::optional(*real) : std::nullopt;
} catch (const Error&) {
  return std::nullopt;  // It uses a variable.
}

std::string WithConstants(std::string_view bytes,
                          const std::map<std::string, std::string>& values) {
  const std::string source = python::NormaliseSource(bytes);
  const python::Suite file = python::ParseFile(source);
  std::string changed;
  const char* copied = source.data();
  std::set<std::string> names;
  const std::function<void(const python::Suite&)> change = [&](const python::Suite& suite) {
    for (const python::Statement& statement : suite) {
      ForEachAssigned(statement, [&](const std::string& name, const python::Expr& value) {
        if (!ScriptConstants(file, statement.position.line).ValueOf(value)) return;
        names.insert(name);
        if (!values.contains(name)) return;
        const std::string newlines(std::ranges::count(value.source, '\n'), '\n');
        changed.append(copied, value.source.data());
        changed += newlines.empty() ? values.at(name) : "(" + values.at(name) + newlines + ")";
        copied = value.source.data() + value.source.size();
      });
      if (HasOwnNames(statement)) change(statement.body);
    }
  };
  change(file);
  for (const auto& [name, value] : values) {
    if (names.contains(name)) continue;
    if (names.empty()) throw InputError("the script has no constants, such as {} = 4", name);
    throw InputError("the script has no constant {}; its constants are {}", name,
                     fmt::join(names, ", "));
  }
  return changed.append(copied, source.data() + source.size());
}

}  // namespace loopscope::inline frontend
