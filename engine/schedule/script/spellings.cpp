#include "schedule/script/spellings.h"

#include "ir/visit.h"

namespace loopscope::schedule {
namespace {

bool HasName(const python::Expr& expr) {
  return expr.kind == python::Expr::Kind::kName || std::ranges::any_of(expr.children, HasName);
}

}  // namespace

// The reader does not say which text a number came from. So the numbers of a statement's text are
// matched, in order and by value, with those of its IR.
Spellings::Spellings(const ScriptText& text, const Schedule& schedule)
    : draft_(schedule.draft()), constants_(text.file(), schedule.original()->origin.position.line) {
  std::map<int, std::vector<Written>> by_line;
  WalkNodes<StmtNode>(schedule.original()->body, [&](const StmtNode& stmt) {
    const python::Statement* syntax = text.StatementAt(stmt.origin.position.line);
    if (syntax == nullptr) return;
    const auto [written, is_new] = by_line.try_emplace(stmt.origin.position.line);
    if (is_new) {
      Collect(syntax->target, written->second);
      Collect(syntax->value, written->second);
      // A block's axes are statements of its body.
      for (size_t i = 0; stmt.IsInstance<BlockNode>() && i < syntax->body.size(); ++i) {
        if (syntax->body[i].head.find(".axis.") != std::string_view::npos)
          Collect(syntax->body[i].value, written->second);
      }
    }
    ForEachChild(Stmt(&stmt), [&](const ObjectRef& child) {
      if (child.As<PrimExprNode>() != nullptr) Match(child, written->second);
    });
  });
  for (const auto& [result, dividend, divisor] : draft_.quotients) {
    if (!numbers_.contains(dividend.get())) continue;
    std::string whole = numbers_.at(dividend.get());
    if (whole.find_first_of("+-<>&|^") != std::string::npos) whole = fmt::format("({})", whole);
    numbers_[result.get()] = fmt::format("{} // {}", whole, divisor);
    multiples_.insert(fmt::format("{} % {} == 0", whole, divisor));
  }
}

void Spellings::Collect(const python::Expr& expr, std::vector<Written>& found) {
  if (const std::optional<double> value = constants_.ValueOf(expr)) {
    const bool is_kept = HasName(expr) && expr.source.find('\n') == std::string_view::npos;
    found.push_back({*value, is_kept ? std::string(expr.source) : ""});
    return;
  }
  for (const python::Expr& child : expr.children) Collect(child, found);
}

void Spellings::Match(const ObjectRef& node, std::vector<Written>& written) {
  Walk(node, [&](const ObjectRef& part) {
    const auto* integer = part.As<IntImmNode>();
    const auto* real = part.As<FloatImmNode>();
    if ((integer == nullptr && real == nullptr) || !matched_.insert(part.get()).second) return;
    const double value = integer != nullptr ? static_cast<double>(integer->value) : real->value;
    const auto match = std::ranges::find(written, value, &Written::value);
    if (match == written.end()) return;
    if (!match->text.empty()) numbers_[part.get()] = match->text;
    written.erase(match);
  });
}

void Spellings::Pin(const python::Expr& expr, std::set<std::string>& conditions) {
  for (const python::Expr& child : expr.children) Pin(child, conditions);
  if (expr.kind != python::Expr::Kind::kName) return;
  // A fraction, such as an epsilon, is no size.
  if (const std::optional<double> value = constants_.ValueOf(expr);
      value && *value == std::floor(*value))
    conditions.insert(fmt::format("{} == {}", expr.text, *value));
}

void Spellings::Pin(const python::Statement& statement, std::set<std::string>& conditions) {
  const std::function<void(const python::Expr&)> pin_indices = [&](const python::Expr& expr) {
    if (expr.kind == python::Expr::Kind::kSubscript) return Pin(expr, conditions);
    for (const python::Expr& child : expr.children) pin_indices(child);
  };
  const bool is_store = statement.target.kind == python::Expr::Kind::kSubscript;
  pin_indices(statement.target);
  is_store ? pin_indices(statement.value) : Pin(statement.value, conditions);
  for (const python::Statement& inner : statement.body) Pin(inner, conditions);
  for (const python::Statement& inner : statement.else_body) Pin(inner, conditions);
}

std::set<std::string> Spellings::Assumptions(const std::vector<const python::Statement*>& changed) {
  if (!draft_.has_fixed_sizes) return multiples_;
  std::set<std::string> conditions;
  for (const python::Statement* statement : changed) Pin(*statement, conditions);
  return conditions;
}

}  // namespace loopscope::schedule
